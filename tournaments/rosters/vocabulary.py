"""The words that lists use around their names. A list is in its writer's language, not its reader's."""

import re

from tournaments.core.folding import fold


def words_of(text: str) -> list[str]:
    """Folded, and without punctuation."""
    return re.findall(r"(?:[^\W_]|[\u0900-\u0e7f])+", fold(text))  # Indic and Thai vowels are marks


def _words(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


# Headings

NAME = _words("""
    name names fullname namen nom noms nombre nombres nome nomi nomes naam navn namn nimi nafn név jméno
    meno ime nume numele isim isimler ismi isminiz ad adı adınız adsoyad adısoyadı имя имена фио ім піб име
    όνομα ονόματα ονοματεπώνυμο ονομ nama tên שם שמך השם اسم الاسم اسمك نام नाम ชื่อ playername spielername
    teilnehmername spelersnaam spillernavn participantname displayname nominativo nominativi neved vārds
    имената სახელი անուն
""")
PERSON = _words("""
    player players entrant entrants entries entry participant participants member members attendee attendees
    competitor competitors contestant contestants registrant registrants person people signups roster who
    spieler spielerin spielerinnen teilnehmer teilnehmerin teilnehmerinnen teilnehmende mitglied mitglieder
    teilnehmerliste spielerliste anmeldungen joueur joueurs joueuse inscrit inscrits membre membres jugador
    jugadores jugadora participante participantes inscritos socio socios giocatore giocatori partecipante
    partecipanti iscritti jogador jogadores speler spelers deelnemer deelnemers spiller spillere deltager
    deltagere deltaker deltakere spelare deltagare pelaaja pelaajat osallistuja osallistujat gracz gracze
    zawodnik zawodnicy uczestnik uczestnicy hráč hráči účastník játékos játékosok résztvevő jucător jucători
    oyuncu oyuncular oyuncunun katılımcı katılımcılar sporcu üye игрок игроки игрока игроков участник
    участники участника участников гравець учасник играч παίκτης παίκτες παίκτη παικτών παίχτης συμμετέχων
    συμμετέχοντες συμμετέχοντα συμμετοχές αθλητής שחקן שחקנים משתתף משתתפים اللاعب اللاعبين المشارك بازیکن
    anmälda tilmeldte påmeldte ilmoittautuneet aanmeldingen zapisani přihlášení jelentkezők înscriși
    participanți играчи участници гравці учасники igrač igrači žaidėjas dalyviai peserta pemain going
    attending მოთამაშე მონაწილე მონაწილეები մասնակից մասնակիցներ
""")
GIVEN_NAME = _words("""
    firstname forename givenname vorname vornamen vor prénom prénoms voornaam fornavn förnamn etunimi imię
    keresztnév prenume
""")
SURNAME = _words("""
    lastname surname familyname nachname familienname zuname apellido apellidos cognome sobrenome apelido
    achternaam efternavn etternavn efternamn sukunimi nazwisko příjmení priezvisko vezetéknév prezime soyad
    soyadı soyadınız soyisim soyisminiz фамилия фамилию прізвище επώνυμο επίθετο pavardė uzvārds perekonnanimi
    mbiemri გვარი ազգանուն tussenvoegsel tussenvoegsels
""")
#: Columns that each hold a part of one surname.
SURNAME_PART = _words("apellido apellidos tussenvoegsel tussenvoegsels")
#: These say which part of a name: "first name", "nom de famille".
GIVEN = _words("first given christian pila próprio primeiro křestní vardas μικρό פרטי الأول")
FAMILY = _words("last family famille familie משפחה العائلة خانوادگی")
USERNAME = _words("""
    username user login handle account benutzername benutzer utilisateur identifiant usuario utente
    gebruikersnaam kullanıcı логин пользователя χρήστη
""")
SEED = _words("seed seeding setzplatz setzliste посев seribaşı")
#: Columns that are known, and of no use here. Beside one of these, "name" is not the player's.
OTHER = _words("""
    email mail club rating country phone paid notes timestamp time date division team city town mobile tel
    telephone partner opponent event file venue company school parent guardian emergency contact nickname
    nick comments comment id zeitstempel startzeit verein vereins telefon ort land datum mannschaft
    horodateur heure téléphone équipe ville pays courriel partenaire marca hora correo teléfono equipo
    ciudad país pareja squadra città telefono clube zaman kulüp takım şehir eposta posta отметка время клуб
    команда команды телефон город почта рейтинг χρονική σύλλογος ομάδα ομάδας τηλέφωνο πόλη klub elo
""")
#: A form's own columns. Microsoft's has a "Name" of the signed-in account before the questions.
FORM_TIME = _words("start completion startzeit début inicio inizio başlangıç начала έναρξης 開始時刻")
FILLER = _words("""
    a an and or the of s your you my is are what whats full complete display real please enter list no
    number here playing coming in up sign signed confirmed registered und der des die dein deine ihr ihre
    wie lautet ist vollständiger voller liste innen et du de la le les votre vos ton quel est complet y del
    el tu su cuál es completo completos lista e do da di il tuo seu en van je uw volledige og och fulde dit
    ditt ja i si és teljes ve tam listesi и ваше ваша ваши полное список ф о отчество я και το σας σου
    πλήρες λίστα מלא الكامل و primer segundo paterno materno lengkap koko hela tău vaše три ir და և
""")
#: Chinese, Japanese and Korean headings, which have no spaces to find words by.
UNSPACED = {
    "other": "メール 電話 所属 チーム クラブ タイムスタンプ 時刻 フリガナ ふりがな カナ かな ローマ字 大会名 "
    "ニックネーム 邮箱 电话 俱乐部 队名 이메일 전화 소속",
    "username": "ユーザー名 ユーザ名 用户名 아이디",
    "name": "氏名 名前 なまえ 姓名 参加者 選手 プレイヤー プレーヤー メンバー 出場者 名簿 "
    "名字 选手 名单 이름 성명 성함 참가자 참석자 명단 선수",
}
UNSPACED_PARTS = {"姓": "last", "苗字": "last", "성": "last", "名": "first"}

# Lines that are not players

#: SurveyMonkey's second row of headings.
SUBHEADING = _words("open-ended response")
#: Nobody's name has one of these.
EVENT = _words("""
    backgammon tournament tourney tonight tomorrow weekly monthly championship signup registration venue
    turnier spieleabend clubabend vereinsabend anmeldung heute uhr tournoi soirée inscription inscriptions
    torneo torneio inscripción inscripciones iscrizioni toernooi turnering turniej turnaj tavla turnuva
    turnuvası kayıt нарды нардам турнир турнира запись сегодня завтра τάβλι τουρνουά δηλώσεις απόψε exported
    generated printed gamão табла табли ნარდი նարդի טורניר بطولة مسابقه
""")
EVENT_UNSPACED = (
    *("バックギャモン", "大会", "例会", "トーナメント", "曜日", "募集"),
    *("比赛", "接龙", "报名", "대회", "백개먼", "모임"),
)
#: Some are names too (Domingo, Κυριακή, April), so one alone proves nothing.
OCCASION = _words("""
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thurs fri sat sun montag
    dienstag mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche
    lunes martes miércoles jueves viernes sábado domingo lunedì martedì mercoledì giovedì venerdì sabato
    domenica pazartesi salı çarşamba perşembe cuma cumartesi pazar понедельник вторник среда среду четверг
    пятница пятницу суббота субботу воскресенье δευτέρα τρίτη τετάρτη πέμπτη παρασκευή σάββατο κυριακή
    january february march april may june july august september october november december night evening club
    open cup league meetup abend soir noche sera akşamı gecesi вечер βράδυ spring summer autumn winter
    maandag dinsdag woensdag donderdag vrijdag zaterdag zondag avond måndag tisdag onsdag torsdag fredag
    lördag söndag mandag tirsdag lørdag søndag aften kväll kveld maanantai tiistai keskiviikko torstai
    perjantai lauantai sunnuntai ilta segunda terça quarta quinta sexta feira noite poniedziałek wtorek środa
    czwartek piątek sobota niedziela wieczór pondělí úterý středa čtvrtek pátek neděle večer hétfő kedd szerda
    csütörtök péntek szombat vasárnap luni marți miercuri joi vineri sâmbătă duminică seara сряда четвъртък
    петък събота неделя
    novice advanced intermediate beginners page table start
""")
TOTAL = _words("total totals sum count subtotal summe gesamt totale toplam итого всего σύνολο 合計")
WAITING = _words("""
    waiting waitlist reserve reserves standby warteliste ersatz nachrücker attente
    remplaçants espera reservas suplentes riserve yedek yedekler резерв запасные ожидания
    αναμονή αναμονής キャンセル待ち 補欠
""")
ABSENT = _words("""
    cancelled canceled withdrawn withdrew declined absent apologies cannot cant abgesagt
    absagen annulé absents cancelado baja bajas ritirato iptal gelmiyor отказ отмена ακύρωση
    欠席 キャンセル 不参加
""")
ABSENT_PHRASES = ("can t", "not coming", "not playing", "dropped out", "kann nicht", "no puede", "не смо")
VACANT = _words("tbd tba tbc free vacant empty bye frei libre libero boş свободно κενό 空き")

# Around a name

REMARK = _words("""
    paid unpaid maybe confirmed late cash tentative probably tbc yes ok bezahlt vielleicht
    bestätigt evtl payé payée confirmé confirmée pagado pagada pagó confirmado confirmada
    quizás quizá pagato forse betaald betalt ödedi ödendi belki оплатил оплатила оплачено
    возможно πλήρωσε πληρωμένο ίσως 済 支払済 支払い済み 未定 参加 tel mob mobile phone cell handy tél
    тел τηλ opłacone zapłacone może misschien betalat kanske måske kanskje maksettu ehkä talvez
    zaplaceno možná fizetve plătit платил платила платено שילם שילמה אולי مدفوع 已付 已付款 待定 입금
    입금완료 미정
""")
#: Small words that belong to a name.
PARTICLE = _words("""
    al ap ben bin binti bint da das de del della den der des di do dos du e el i la las le los mac op st ten
    ter te van vom von y zu zur af av oğlu kızı оглы кызы
""")
#: Said of a person in a chat, and no part of their name.
HONORIFIC = re.compile(r"(?<=\w\w) ?(?:さん|様|님)$")
SUFFIX = _words("jr sr ii iii iv phd md esq")
