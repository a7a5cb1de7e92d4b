"""The words of entry lists, in English, Basque, Spanish, French, German, Dutch and Hungarian.

Case, accents and punctuation do not matter in the tables. The patterns are without accents.
"""

import re

from ..tabular.headings import IGNORED, spellings

_PERSON = (
    "player,players,entrant,entrants,participant,participants,competitor,attendee,jugador,"
    "jugadora,jugadores,jugador a,participante,participantes,jokalaria,jokalari,jokalariak,"
    "parte-hartzailea,parte-hartzaileak,joueur,joueurs,joueuse,spieler,spielerin,spieler in,"
    "teilnehmer,teilnehmerin,teilnehmer in,speler,spelers,deelnemer,deelnemers,játékos,játékosok,"
    "versenyző,versenyzők,résztvevő,résztvevők,nevező,nevezők,jelentkező,jelentkezők,"
    "persons,personas,pertsonak,personnes,personen"
)
# Under these headings, the family name is written first.
HUNGARIAN = spellings(
    {
        "first": "keresztnév,keresztneve,utónév",
        "last": "vezetéknév,vezetékneve,családnév,családi név",
    }
)
HEADINGS = HUNGARIAN | spellings(
    {
        "name": "name,names,full name,name and surname,first and last name,first and last names,"
        "first last name,first last,nombre,nombres,nombre completo,nombre y apellidos,"
        "nombre y apellido,nombre apellidos,apellidos y nombre,izena,izenak,izen osoa,"
        "izen-abizenak,izen-abizena,izena eta abizenak,izena eta abizena,nom,noms,nom complet,"
        "nom et prénom,prénom et nom,nom prénom,prénom nom,namen,vollständiger name,spielername,"
        "vor- und nachname,vorname und nachname,name vorname,naam,volledige naam,spelersnaam,"
        "nome,namn,navn,"
        f"voor- en achternaam,név,neve,neved,nevek,teljes név,teljes neve,{_PERSON}",
        "first": "first,first name,first names,given name,forename,fname,nombre de pila,prénom,"
        "prénoms,vorname,rufname,voornaam,roepnaam,imię,förnamn,fornavn",
        "particle": "particle,name particle,surname prefix,infix,partícula,particule,namenszusatz,"
        "tussenvoegsel,tussenvoegsels,tussenv,voorvoegsel,voorvoegsels",
        "last": "last,last name,surname,surnames,family name,lname,apellido,apellidos,"
        "primer apellido,1er apellido,abizena,abizenak,lehen abizena,deitura,deiturak,"
        "nom de famille,nachname,familienname,zuname,achternaam,familienaam,"
        "cognome,sobrenome,nazwisko,efternamn,etternavn",
        "second_last": "segundo apellido,2º apellido,bigarren abizena,second surname",
        "club": "club,club name,home club,clubs,affiliation,kluba,klub,elkartea,asociación,"
        "association,verein,vereinsname,vereniging,egyesület,klubja",
        "partner": "partner,teammate,doubles partner,compañero,compañera,compañero a,bikotekidea,"
        "bikotekide,kidea,partenaire,coéquipier,partnerin,partner in,doppelpartner,mitspieler,"
        "dubbelpartner,medespeler,teamgenoot,csapattárs,társ",
        "team": "team,teams,team name,pair,pairs,equipo,nombre del equipo,pareja,parejas,"
        "nombre de la pareja,taldea,taldearen izena,talde izena,bikotea,bikoteak,équipe,"
        "nom de l'équipe,nom d'équipe,mannschaft,mannschaftsname,teamnaam,ploeg,koppel,csapat,"
        "csapatnév,csapat neve,páros",
        "seed": "seed,seeding,cabeza de serie,serieburua,seriburua,tête de série,setzplatz,"
        "setzung,plaatsing,kiemelés",
        "status": "status,registration status,entry status,order status,rsvp,attending,coming,"
        "egoera,estado,asistencia,statut,état,anmeldestatus,teilnahme,aanwezig,állapot,státusz",
        "email": "email,mail,e-mail address,email addresses,mail address,contact email,correo,"
        "correo electrónico,dirección de correo electrónico,e-posta,posta elektronikoa,"
        "helbide elektronikoa,courriel,adresse e-mail,adresse mail,e-mail-adresse,e-mailadres,"
        "e-mail-cím",
        "division": "division,divisions,event,events,which events,category,class,división,"
        "categoría,modalidad,modalitatea,maila,kategoria,catégorie,kategorie,klasse,categorie,"
        "divisie,versenyszám",
        "paid": "paid,has paid,fee paid,amount paid,payment,payment status,payment received,pagado,"
        "pagada,pago,ordainduta,ordainketa,payé,paiement,bezahlt,betaald,fizetve,fizetett",
        # These hold nothing that is read, but they show that a row is a header.
        IGNORED: "nr,number,id,phone,timestamp,date,rating,town,city,country,"
        "notes,telefonoa,herria,teléfono,marca temporal,ciudad,téléphone,"
        "horodateur,ville,telefon,zeitstempel,ort,wohnort,telefoon,tijdstempel,woonplaats,"
        "időbélyeg,település,sorszám",
    }
)
FILLERS = re.compile(
    r"\(.*?\)|['’]s\b|\b(what|which|is|are|your|please|enter|the|of|do|you|play|for|belong|to"
    r"|doubles|cual|es|tu|su|del|de|la|zure|zein|da|required|optional|quel|est|votre|ton|du"
    r"|wie|ist|dein|ihr|des|der|wat|je|jouw|uw|van|mi|az|voller|registered|angemeldete"
    r"|aangemelde)\b"
)
WHOSE = re.compile(
    r"\b(player|participant|attendee|entrant|jugadora?|participante|jokalaria(ren)?|joueur"
    r"|spielers?|teilnehmers?|speler|deelnemer|jatekos|versenyzo|jelentkezo|resztvevo|nevezo)\b"
)
OF_PARTNER = re.compile(
    r"\b(partners?|teammate|companer[oa]|pareja|bikotekidea?(ren)?|partenaire"
    r"|(csapat)?tars)\b"
)
SECOND = re.compile(r"\b(2|b|two|second|2nd|segundo|bigarren)\b")
FIRST = re.compile(r"\b(1|a|one|1st)\b")

# As a status, as a note after a name, or as the heading of those who follow.
NOT_PLAYING = spellings(
    {
        "out": "cancelled,canceled,cancellation,cancellations,withdrawn,withdrew,declined,refunded,"
        "rejected,no,out,no show,not coming,not going,not attending,not playing,can't make it,"
        "can't come,dropped,dropped out,scratched,apologies,ez,ezeztatua,bertan behera,baja,bajas,"
        "cancelado,cancelada,anulado,anulada,retirado,retirada,non,annulé,annulée,désisté,forfait,"
        "nein,abgesagt,absagen,abgemeldet,storniert,nee,geannuleerd,afgemeld,afmeldingen,nem,"
        "lemondva,lemondta,törölve,visszalépett,not available,unavailable,absent,absents,"
        "no pueden,no vienen,afwezig,abwesend",
        "waiting": "waiting,waiting list,on waiting list,wait list,waitlisted,reserve,reserves,"
        "reserve list,awaiting approval,"
        "standby,subs,substitutes,maybe,itxaron zerrenda,itxarote zerrenda,ordezkoak,"
        "lista de espera,en espera,reserva,reservas,suplentes,liste d'attente,en attente,"
        "remplaçants,warteliste,nachrücker,ersatz,wachtlijst,reservelijst,várólista,tartalék,"
        "reserven,erreserbak,lista espera,maybes,vielleicht,misschien,peut-être,quizás",
    }
)
# Under the heading Paid. An amount, a date or a tick means yes too.
PAID = spellings(
    {
        "yes": "yes,y,x,true,paid,ok,done,received,complete,completed,cash,card,cheque,transfer,"
        "e-transfer,paypal,bizum,sí,s,pagado,pagada,verdadero,efectivo,bai,ordainduta,oui,payé,"
        "vrai,ja,j,wahr,bezahlt,betaald,waar,igen,igaz,fizetve",
        "no": "no,n,false,unpaid,not paid,not yet,owes,due,pending,refunded,n/a,falso,pendiente,"
        "ez,non,faux,nein,falsch,offen,nee,onwaar,nem,hamis",
    }
)
# Those that are too long to begin anything else. One can also be "en attente" of a payment.
SURELY_NOT_PLAYING = tuple(word for word in NOT_PLAYING if len(word) > 7 and word[:2] != "en")
# Found anywhere in a line's key, since a language may add an ending or a preposition.
WAITING_LIST = re.compile(
    r"wait(ing)?list|reserve(list|lijst|speler|player)|itxaro(n|te)zerrend|listadeespera"
    r"|listedattente|warteliste|nachrucker|ersatz(spieler|leute|liste)|wachtlijst|varolist"
)
# The heading of a column whose "Cancelled" is said of the entry, and not of a lunch.
ABOUT_ENTRY = re.compile(
    r"(entry|registration|booking|ticket|attendee|participant|player|inscripcion|izenematea"
    r"|inscription|anmeldung|inschrijving|aanmelding|nevezes|jelentkezes)(status|state)?"
)
# Each may mean nobody, but written just so it is a name too.
ALSO_NAMES = {"Na", "Ez", "Frei"}
TITLE = re.compile(
    r"\b(19|20)\d\d\b|:$|\b(entrants|entries|entry|players|list|tournament|championships?|open"
    r"|club night|crokinole|sign-?ups?|torneo|campeonato|inscritos|lista|txapelketa|zerrenda"
    r"|tournoi|championnat|inscrits|liste|turnier|meisterschaft|teilnehmerliste|anmeldungen"
    r"|toernooi|kampioenschap|deelnemerslijst|verseny|bajnoksag|nevezesek)\b|\d ?[ap]m\b|\d:\d\d"
)
REMARK = re.compile(
    r"(#|//) |(total|totals|count|guztira|gesamt|summe|totaal|osszesen)\b\W*(\d|$)"
    r"|\d+ (players|entrants|entries|teams|rows)\b"
    r"|(generated|exported|printed|updated|source|notes?)(:| on | by | at | \d)"
)
_ROOM = (
    "spaces?|spots?|places?|left|remaining|available|needed|plazas?|libres?|disponibles|platze"
    "|plekken|hely"
)
# A count of free places. The likely one may be a numbered name instead: "2 Ana Plaza", "3 Max".
SURE_COUNT = re.compile(rf"\d+( (open|free|more|freie))?( ({_ROOM}))+( (max|frei|vrij|open))?\W*$")
LIKELY_COUNT = re.compile(rf"\d+ (\w+ )?({_ROOM}|max|frei|vrij)\W*$")
# What begins a surname of several words, and hardly ever a given name. One particle with a
# capital, as in "Di Fox", may be either.
PARTICLES = re.compile(
    r"((van|von|de|del|della|den|der|di|da|dos|du|la|le|ten|ter|zu) )+", re.IGNORECASE
)
SURNAME_START = re.compile(
    r"(\w{3,}ez|garcia|diaz|ruiz|ortiz|sanz|moreno|munoz|romero|navarro|torres|ramos|gil|serrano"
    r"|blanco|molina|morales|ortega|delgado|castro|rubio|iglesias|medina|garrido|castillo|lozano"
    r"|flores|etxe\w+|eche\w+|goi[kc]o\w+|ag[ui]+rre|bilbao|\w{3,}(aga|tegi|tegui|barria|berria))\b"
)
