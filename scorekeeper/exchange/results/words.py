"""The words of score sheets, in English, Basque, Spanish, French, German, Dutch and Hungarian.

Case, accents and punctuation do not matter in the tables.
"""

from ..tabular.headings import spellings

# Whole headings.
LABELS = spellings(
    {
        "stage": "phase,fase,fasea,szakasz",
        "pool": "group,grupo,multzoa,poule,groupe,gruppe,groep,csoport",
        "slot": "turno,tanda,txanda,jardunaldia,jornada,tour,durchgang,speelronde,forduló",
        "board": "table,tablero,mesa,taula,mahaia,plateau,tisch,brett,tafel,bord,asztal,tábla",
        "round": "round no,round number,rnd,ronda,erronda,manche,ronde,runde,kör",
        "game": "game no,game number,juego,jokoa,partie,spiel,spel,játék,játszma",
        "match": "match no,match number,encuentro,wedstrijd,meccs,mérkőzés",
        "format": "formato,formatua",
    }
)
# The other headings are made of these words, as in "Winner score" or "Speler 2".
KINDS = spellings(
    {
        "player": "side,player,players,name,jugador,lado,nombre,jokalaria,aldea,izena,joueur,nom,"
        "spieler,speler,naam,játékos,név",
        "team": "team,pair,equipo,pareja,taldea,bikotea,équipe,mannschaft,ploeg,koppel,csapat",
        "partner": "partner,teammate,compañero,bikotekidea,partenaire,társ",
        "points": "points,point,pts,score,scores,result,puntos,resultado,marcador,puntuak,emaitza,"
        "résultat,punkte,ergebnis,punten,uitslag,pont,pontok,pontszám,eredmény",
        "twenties": "twenties,twenty,20s,20,veintes,hogeiak,hogeikoak,vingts,zwanziger,20er,"
        "twintigen,húszas,húszasok",
        "total": "total,totals,guztira,gesamt,totaal,összesen",
        "seed": "seed",
        "status": "status",
    }
)
WHOSE = spellings(
    {
        "a": "a,1,3,one,three,p1,j1,home,for,local,etxekoa,domicile,heim,thuis,hazai",
        "b": "b,2,4,two,four,p2,j2,away,visitor,guest,visitante,kanpokoa,extérieur,gast,uit,vendég",
        "winner": "winner,winners,winning,ganador,irabazlea,vainqueur,gagnant,sieger,gewinner,"
        "winnaar,győztes",
        "loser": "loser,losers,losing,perdedor,galtzailea,perdant,verlierer,verliezer,vesztes",
        "opponent": "opponent,opponents,opp,against,rival,oponente,aurkaria,adversaire,gegner,"
        "tegenstander,ellenfél",
    }
)
FILLERS = {"board", "final", "game", "of", "de", "del", "du", "van"}
# Columns that are not read, but tell one meeting of two players from the next.
WHEN = spellings(
    {
        "when": "date,day,week,night,data,eguna,astea,fecha,día,semana,jour,semaine,datum,tag,"
        "spieltag,woche,dag,nap,hét"
    }
)
# Between two names. After the first kind, the first name is the winner's.
BEAT = r"beats?|def\.?|defeated|gan[aó] a|bat|schlägt|verslaat|wint van"
# Before the score, each with its own word for after it: only in Dutch is "van" no particle.
WINS = {"wins|won|gagne|gewinnt": "over", "gan[aó]": "a", "wint": "van"}
UNPLAYED = "forfeit|forfait|walkover|w/?o|retired|draw|tie"
AGAINST = r"vs?\.?|versus|against|contra|contre|gegen|tegen"
VERSUS = rf"(?:(?P<beat>{BEAT})|{AGAINST}|drew(?: with)?|[-–—])"
# What may label a line: with a number, as "R1" and "Table 2" do, or beside a dash.
NUMBERED = "|".join(["[rtbgms]", *LABELS, *sorted(set(LABELS.values()))])
FINAL = r"(?:\w+[ -]?)?(?:final[ae]?s?|finaal|döntő)"
