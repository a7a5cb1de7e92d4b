"""The words that a places file may use."""

from ..tabular.headings import heading_key, spellings

HEADINGS = spellings(
    {
        "date": "date,day,when,played,played on,date played,event date,tournament date,start date,"
        "fecha,día,data,eguna,datum,dátum,nap",
        "event": "event,tournament,event name,tournament name,competition,tourney,torneo,evento,"
        "campeonato,competición,txapelketa,lehiaketa,tournoi,turnier,toernooi,verseny,"
        "esemény",
        "division": "division,div,class,section,división,maila,dibisioa,klasse,divisie,osztály,"
        "versenyszám",
        "category": "category,discipline,categoría,modalidad,kategoria,modalitatea,catégorie,"
        "kategorie,categorie",
        "pool": "pool,tier,group,flight,final pool,power pool,grupo,multzoa,poule,groupe,gruppe,"
        "groep,csoport",
        "place": "place,rank,position,pos,placing,placement,finish,final place,final rank,"
        "final position,ranking,standing,puesto,posición,lugar,clasificación,postua,sailkapena,"
        "rang,classement,platz,platzierung,plaats,helyezés,hely",
        "name": "name,names,player,players,player name,full name,entrant,participant,competitor,"
        "pair,player(s),player 1,name 1,first name,given name,nombre,jugador,jugadores,jugador 1,"
        "pareja,izena,jokalaria,bikotea,nom,joueur,prénom,spieler,vorname,naam,speler,név,játékos,"
        "keresztnév,utónév",
        "surname": "surname,last name,family name,apellido,apellidos,abizena,abizenak,nachname,"
        "vezetéknév,családnév",
        "partner": "partner,player 2,name 2,teammate,compañero,jugador 2,bikotekidea,partenaire,"
        "társ",
        "inclusion": "inclusion",
        "classification": "classification",
        "stage": "stage",
    }
)
# Headings that hold the names only if no other column does.
TEAM = frozenset(map(heading_key, ("team", "team name", "equipo", "taldea", "équipe", "csapat")))

TEAM_SIZES = {
    **dict.fromkeys(("singles", "single", "individual", "individuales", "banaka", "banakakoa"), 1),
    **dict.fromkeys(("doubles", "double", "pairs", "dobles", "parejas", "binaka", "bikoteak"), 2),
    "egyeni": 1,
    "paros": 2,
}
UNPLACED = spellings(
    {"none": "-,dnf,dns,dq,dsq,wd,n/a,withdrew,withdrawn,absent,retirado,ausente,visszalépett"}
)
POOL = "pool|tier|group|flight|grupo|multzoa|poule|csoport"
