# Crawford on PostgreSQL and Redis. docs/deployment.md shows how to fill .env; no secret has a default.

x-crawford: &crawford
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/data
  environment:
    CRAWFORD_SECRET_KEY: ${CRAWFORD_SECRET_KEY:?set it in .env}
    DATABASE_URL: postgres://crawford@postgres:5432/crawford
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis:6379/0
    CRAWFORD_URL: ${CRAWFORD_URL:-}
    CRAWFORD_PROXIES: ${CRAWFORD_PROXIES:-}
    CRAWFORD_HSTS_PRELOAD: ${CRAWFORD_HSTS_PRELOAD:-}
    CRAWFORD_TIME_ZONE: ${CRAWFORD_TIME_ZONE:-}
    CRAWFORD_MAX_STREAMS: ${CRAWFORD_MAX_STREAMS:-}
    CRAWFORD_WEBHOOK_HOSTS: ${CRAWFORD_WEBHOOK_HOSTS:-}
    CRAWFORD_LOG_LEVEL: ${CRAWFORD_LOG_LEVEL:-}
    EMAIL_URL: ${EMAIL_URL:-}
    CRAWFORD_EMAIL_FROM: ${CRAWFORD_EMAIL_FROM:-}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: crawford
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first-run server listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, crawford]
      interval: 5s
      retries: 12

  redis:
    image: redis:8
    restart: unless-stopped
    # Nothing in Redis needs to outlive it: the sweeper finds lost work in the database.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

  migrate:
    <<: *crawford
    restart: "no"
    command: [crawford, migrate, --no-input]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *crawford
    command: [crawford, serve, --host, 0.0.0.0, --port, "8000", --workers, "${CRAWFORD_WEB_WORKERS:-2}"]
    ports:
      - ${CRAWFORD_PUBLISH:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      timeout: 15s
      start_period: 30s

  worker:
    <<: *crawford
    command: [crawford, worker, --concurrency, "2"]
    healthcheck:
      test: [CMD, crawford, health]
      interval: 60s
      timeout: 30s
      start_period: 30s

volumes:
  postgres:
  data:
