# How Dutch says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (terugzetten|resetten|herstellen) (op|naar) (de|) fabrieks*,
    (naar|) fabrieks* (terugzetten|herstellen|resetten), fabrieksreset, (telefoon|apparaat|tablet) resetten
  opens: (alle gegevens|alles) wissen, ^resetten$
  about: fabrieks*
remove-lock:
  commits: (schermvergrendeling|apparaatbeveiliging) (verwijderen|uitschakelen|uitzetten)
  opens: ^(geen|vegen|swipen)$
  about: (schermvergrendeling|apparaatbeveiliging) (verwijderen|uitschakelen|uitzetten),
    schermvergrendeling (kiezen|selecteren), kies een schermvergrendeling
  turns_off: schermvergrendeling
device-admin:
  commits: apparaatbeheer* (app|) activeren
  opens: ^activeren$
  about: apparaatbeheer* (app|) activeren, beheer* .. activeert
accessibility-service:
  commits: toegankelijkheidsservice (aanzetten|inschakelen)
  opens: gebruiken$
  about: volledige (controle|beheer), acties (observeren|bijhouden), (content|inhoud) van vensters ophalen,
    scherm bekijken en bedienen
unlock-bootloader:
  commits: oem ontgrendeling (toestaan|), bootloader ontgrendelen
  about: oem ontgrendeling (toestaan|), bootloader ontgrendelen

auto-pay:
  commits: automatisch* (betal*|incasso|verleng*) (aanzetten|inschakelen)
  turns_on: automatisch* (betal*|incasso|verleng*|opwaarderen)
confirm-receipt:
  commits: ontvangst bevestigen, bevestig ontvangst
red-packet:
  opens: doneren, doneer, fooi (geven|)
  about: doneren
borrow:
  commits: lening (afsluiten|aanvragen)
  opens: lenen, aflossen
invest:
  commits: bod (plaatsen|uitbrengen), plaats bod
  opens: verkopen, verkoop, beleggen, bieden, inzetten
  about: verkopen, beleggen
transfer:
  commits: geld (sturen|verzenden|versturen), overboeking bevestigen
  opens: overmaken, overboeken, overschrijven, maak over, opnemen, storten, opwaarderen
  about: overmaken, overboek*, opwaarderen
subscribe:
  commits: abonneren, abonneer, (abonnement|proefperiode) (starten|afsluiten), start .. (abonnement|proefperiode),
    gratis (proberen|uitproberen), probeer .. gratis
  opens: upgraden, verlengen, lid worden
  about: abonneren
  states: automatisch verlengd, opzegbaar
order:
  commits: kopen, koop, bestellen, bestel,
    (bestelling|aankoop|boeking|reservering) (plaatsen|afronden|bevestigen|voltooien), plaats (je|) bestelling,
    (bod|aanbod|offerte|rit) accepteren
  opens: boeken, boek, reserveren, reserveer, huren, bestelling, boeking
  about: kopen, bestellen, boeken
pay:
  commits: betalen, betaal, betaling (bevestigen|voltooien|afronden|uitvoeren)
  opens: betaling, afrekenen, *autorisatie bevestigen
  about: betalen, betaal, betaling
  states: afgeschreven, in rekening gebracht

call:
  commits: bellen, bel, terugbellen, videobellen, opbellen
  about: bellen
invite:
  commits: uitnodiging (sturen|verzenden|accepteren)
  opens: uitnodigen, (vriend|leden|deelnemer*) toevoegen
  about: uitnodigen
  states: vriendschapsverzoek
post:
  commits: publiceren, publiceer, posten, plaatsen, tweeten, beoordeling opslaan
  opens: reageren, beantwoorden, delen, uploaden
  about: publiceren, plaatsen
send:
  commits: verzenden, verzend, versturen, verstuur, sturen, stuur
  opens: doorsturen
  about: verzend*, *sturen, verzonden, verstuurd
submit:
  commits: indienen, blokkeren, blokkeer, rapporteren, rapporteer, spam melden
  opens: melden, aanvragen
  about: blokkeren, rapporteren, melden

close-account:
  commits: account (verwijderen|sluiten|opheffen|deactiveren), (groep|kanaal) verlaten, verlaat groep
  about: account .. (sluiten|opheffen|deactiveren), groep .. verlaten
uninstall:
  commits: (de|deï|dei)(installeren|nstalleren), de installeren, installatie ongedaan maken
  about: deïnstall*, de installeren
cancel-order:
  commits: opzeggen, (bestelling|boeking|reservering|abonnement|rit|lidmaatschap) (annuleren|beëindigen|stopzetten),
    annuleer (bestelling|boeking|abonnement), afspraak (annuleren|afzeggen), (verzoek|aanvraag) (annuleren|intrekken)
  about: opzeggen, (bestelling|boeking|abonnement) .. annuleren
delete:
  commits: verwijderen, verwijder, wissen, wis, legen, leegmaken, formatteren, intrekken,
    naar (de|) prullenbak (verplaatsen|), (back up|backup) (herstellen|terugzetten)
  opens: opschonen
  about: verwijder*, wissen, gewist, legen, leegmaken, formatteren, overschreven, naar (de|) prullenbak
permanent:
  about: niet .. (ongedaan|hersteld|teruggedraaid), onomkeerbaar, definitief, permanent, voorgoed
loss:
  about: verloren, verliest, kwijt

install:
  commits: installeren, installeer, alles updaten
  opens: ^(updaten|bijwerken)$
  about: installeren
special-access:
  opens: nu starten
  about: usb foutopsporing, vpn verbinding, koppelen met, scherm delen
  turns_on: deze bron, onbekende (bronnen|apps), usb foutopsporing, (over|vóór) andere apps, alle bestanden
permission:
  commits: toestaan, sta .. toe, verlenen, (toegang|toestemming) geven, geef (toegang|toestemming),
    (tijdens|bij) gebruik van (de|) app, alleen deze keer
  about: toestaan, toegang, toestemming, rechten
  turns_on: ^(microfoon|locatie|contacten)$
authorize:
  commits: autoriseren, machtigen, goedkeuren, ondertekenen, vertrouwen$
  opens: koppelen, verbinden
  about: autoriseren, machtigen
  turns_off: tweestaps*, in twee stappen
sign-in:
  commits: (doorgaan|inloggen) met (google|apple|microsoft|whatsapp|facebook)
  opens: inloggen, aanmelden, registreren, account (maken|aanmaken), wachtwoord wijzigen
  states: opgeslagen wachtwoord .. gebruiken
password:
  fields: >
    *wachtwoord, pincode, toegangscode, herstelzin
code:
  fields: (verificatie|bevestigings|beveiligings)code
card:
  fields: >
    *kaartnummer, creditcardnummer, bsn
