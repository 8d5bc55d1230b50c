FROM python:3.13-slim AS build
RUN python -m venv /opt/crawford
WORKDIR /source
COPY requirements/run.txt requirements/
RUN /opt/crawford/bin/pip install --no-cache-dir --requirement requirements/run.txt
COPY . .
RUN /opt/crawford/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home crawford && install -d -o crawford -m 700 /data
COPY --from=build /opt/crawford /opt/crawford
ENV PATH=/opt/crawford/bin:$PATH CRAWFORD_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["crawford", "serve", "--host", "0.0.0.0", "--port", "8000"]
