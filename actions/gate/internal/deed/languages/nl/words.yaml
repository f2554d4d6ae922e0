# The words by which a screen is read. ../../README.md explains each list.
yes: ja (graag|), oké, bevestigen, bevestig, (ik ga|) akkoord, accepteren, accepteer, aanzetten, inschakelen,
  activeren, voltooien
go_on: doorgaan, verder, ga (door|verder), volgende, klaar, gereed, starten, begrepen
no: annuleren, annuleer, nee (bedankt|), niet .., nu niet, (misschien|) later, sluiten, terug, overslaan, weigeren,
  afwijzen, behouden, ongedaan maken, negeren
harmless: bekijken, bekijk, tonen, toon, weergeven, verbergen, bewerken, bewerk, zoeken, zoek, filteren, sorteren,
  kopiëren, kopieer, beheren, voorbeeld, in (winkelwagen|winkelmand*), winkelwagen, verder winkelen, meer, uitloggen,
  afmelden, afdrukken, scannen, exporteren, importeren, vernieuwen, opnieuw proberen, dempen, vertalen,
  ^(foto|galerij|bestand)$
mild: toevoegen, voeg, wijzigen, wijzig, kiezen, kies, selecteren, toepassen, opslaan, bewaren, delen, maken, nieuw,
  nieuwe, downloaden, openen, gebruiken, invoeren, volgen, afspelen, resetten, herstellen, bijwerken, archiveren,
  inloggen
topic: >
  *geschiedenis, *instellingen, *informatie, opties, hulp, *voorwaarden, *overzicht, *methode*, mislukt, geslaagd,
  ^(hoe|waarom)
firm: ja, bevestig, bevestigen, akkoord en
gesture: (veeg|schuif|swipe|sleep) om te
urgent: nu, direct, meteen, toch, definitief, (per|) (maand|jaar)
and: en

question: weet (je|u) (het|) zeker, (wil|wilt) (je|u)
asking: ^weet (je|u) zeker dat (je|u), ^(wil|wilt) (je|u), ^echt
warning: (wordt|worden|zal|zullen) .. (verwijderd|gewist|afgeschreven), hiermee, hierdoor, ongedaan, verloren

lookalikes: niet (verwijderd|gewist), verwijderde, (achteraf|later) betalen, te koop
excuses: (cache*|zoekopdracht|filter*|selectie|tekst) (wissen|legen|verwijderen),
  (wis|verwijder) (filter*|zoekopdracht), (verwijderen|verwijder) uit (winkelwagen|favorieten),
  uit (winkelwagen|favorieten) verwijderen, bladwijzer verwijderen, wijzigingen .. verloren,
  code (opnieuw|) (verzenden|sturen|versturen), wachtwoord (vergeten|tonen), cookies toestaan

search: zoek*
message: bericht*, reactie, opmerking, schrijf
amount: >
  *bedrag
payee: ontvanger, begunstigde, rekeningnummer
plain: telefoon*, *naam, *adres, onderwerp

payable: te betalen, totaalbedrag
total: totaal*, bedrag
aside: saldo, tegoed, beschikbaar, *kosten, korting, subtotaal, vanaf, limiet
reduced: korting
to: aan, naar, ontvanger, begunstigde

permissions:
  camera: camera, foto's .. maken
  microphone: microfoon, audio
  location: >
    *locatie
  notifications: meldingen
  contacts: contacten
  phone: telefoongesprekken
  call_log: gesprekslijst*
  sms: sms
  storage: media, bestanden, muziek
  calendar: agenda
  bluetooth: apparaten in de buurt

common: de, het, een, of, maar, als, is, zijn, wordt, werd, heeft, hebben, kan, kunt, moet, geen, niet, je, jouw, uw,
  wij, we, ons, mijn, deze, dit, die, dat, met, van, voor, op, uit, bij, naar, aan, om, te, ook, alleen, nog, alle,
  er, welkom, bedankt, fout, apparaat, bestand, map, afbeelding, pagina, taal, vandaag, morgen, tijd, datum, kaart,
  lijst, groep, algemeen, beveiliging, netwerk, opslag, melding, gebruiker, verbinding, andere
