# The words by which a screen is read. ../../README.md explains each list.
yes: ja (tack|), okej, bekräfta, (jag|) (godkänner|accepterar), godkänn, acceptera, aktivera, slå på, slutför
go_on: fortsätt, nästa, klar, klart, starta, kom igång, jag förstår, gå vidare
no: avbryt, nej (tack|), inte .., tillåt inte, (kanske|) senare, stäng, tillbaka, hoppa över, neka, avvisa, avböj,
  behåll, ångra, ignorera
harmless: visa, se, dölj, redigera, sök, filtrera, sortera, kopiera, hantera, förhandsgranska,
  lägg (till|) i (varukorg*|kundvagn*), (gå|) till kassan, varukorg, fortsätt handla, mer, läs, logga ut, skriv ut,
  skanna, exportera, importera, försök igen, tysta, översätt, ^(foto|bild|kamera|galleri|fil)$
mild: lägg till, ändra, byt, välj, tillämpa, spara, dela, skapa, ny, nytt, ladda (ned|ner), hämta, öppna, använd,
  ange, följ, spela, återställ, uppdatera, arkivera, logga in
topic: >
  *historik, *inställningar, *information, *alternativ, hjälp, *villkor, *metod*, betalningssätt, misslyckades,
  ^(hur|varför|om)
firm: ja, bekräfta, godkänn och
gesture: (svep|dra|håll ned) för att
urgent: nu, direkt, ändå, permanent, (per|) (månad|mån|år)
and: och

question: vill du, är du säker
asking: ^vill du, ^är du säker på att du vill, ^verkligen
warning: kommer att, raderas, tas bort, ångra*, debiteras, förlora*

lookalikes: (raderas|debiteras|tas) inte, betala senare
excuses: (rensa|töm|radera|ta bort) (cache*|sök*|markering*|text*|bokmärke*|favorit*),
  ta bort från (varukorg*|favoriter*), ändringar* .. förlora*, skicka (en|) (ny|) (kod|koden), (glömt|visa) lösenord*,
  tillåt (alla|) (cookies|kakor), rensa (filter|filtret)

search: sök*
message: >
  *meddelande*, kommentar*, svar, skriv
amount: belopp*
payee: mottagare*, kontonummer, bankgiro
plain: telefon*, mobilnummer, *namn, *adress, ämne, e post

payable: att betala, totalbelopp, totalsumma
total: totalt, summa, belopp
aside: saldo, tillgänglig*, *avgift*, rabatt, frakt*, moms, delsumma, från$
reduced: rabatt
to: till, mottagare

permissions:
  camera: kamera*, ta bilder
  microphone: mikrofon*, spela in ljud
  location: plats*
  notifications: aviseringar
  contacts: kontakter
  phone: telefonsamtal
  call_log: samtalslogg*
  sms: sms
  storage: foton, media, filer, musik
  calendar: kalender*
  bluetooth: enheter i närheten

common: en, ett, den, det, de, eller, men, om, är, var, blir, har, kan, måste, ingen, inga, inte, du, din, ditt, dina,
  vi, vår, min, mitt, mina, denna, detta, här, med, från, för, på, av, vid, till, att, som, också, bara, alla,
  välkommen, tack, fel, konto, enhet, fil, mapp, bild, sida, språk, hem, idag, imorgon, tid, datum, kort, lista,
  grupp, inlägg, allmänt, säkerhet, sekretess, nätverk, lagring, avisering, användare, anslutning, annan, appen
