# How Swedish says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: fabriksåterställ*, återställ* (till|) (fabriks*|standardinställningar*|standardvärden*),
    återställ (telefonen|enheten|surfplattan), (rensa|radera) all data återställ*
  opens: (radera|rensa) (allt|all data|alla data), ^återställ$
  about: fabriks*, återställ* .. standardinställning*
remove-lock:
  commits: (ta bort|inaktivera|stäng av) (skärmlås*|enhetsskydd*)
  opens: ^(inget|ingen|svep|svepning)$
  about: (ta bort|inaktivera|stäng av) (skärmlås*|enhetsskydd*), välj (ett|) skärmlås
  turns_off: skärmlås
device-admin:
  commits: aktivera .. enhetsadmin*
  opens: ^aktivera$
  about: aktivera .. enhetsadmin*, aktiverar .. administratörsapp*
accessibility-service:
  commits: aktivera tillgänglighetstjänst*
  opens: använd
  about: (fullständig|full) kontroll, observera dina åtgärder, hämta fönsterinnehåll, visa och styra skärmen
unlock-bootloader:
  commits: (tillåt|) oem upplåsning, lås upp (bootloader*|starthanterare*)
  about: (tillåt|) oem upplåsning, lås upp (bootloader*|starthanterare*)

auto-pay:
  commits: aktivera (autogiro|automatisk* betalning*)
  turns_on: autogiro, automatisk* (betalning*|förnyelse|påfyllning)
confirm-receipt:
  commits: bekräfta (mottagande*|leverans*)
red-packet:
  opens: donera, skänk, ge (dricks|en gåva)
  about: donera
borrow:
  commits: (ansök om|ta) lån
  opens: låna, amortera
invest:
  commits: lägg (ett|) (bud|spel)
  opens: sälj, investera, växla, satsa
  about: sälja, investera
transfer:
  commits: skicka pengar, swisha, (godkänn|bekräfta) överföring*
  opens: överför, för över, överföring, ta ut, sätt in, fyll på, ladda på
  about: överföra, föra över, överföring*
subscribe:
  commits: prenumerera, abonnera, (starta|påbörja|teckna) .. (prenumeration*|provperiod*|abonnemang*|medlemskap*),
    (prova|testa) .. gratis
  opens: uppgradera, förnya, bli medlem
  about: prenumerera
  states: förnyas automatiskt
order:
  commits: köp, beställ, (slutför|bekräfta|lägg|skicka|genomför) .. (köp*|beställning*|order*|bokning*),
    acceptera (bud|budet|erbjudande|offert)
  opens: boka, reservera, hyr, förbeställ
  about: köpa, beställa, boka
pay:
  commits: betala, (bekräfta|slutför|godkänn|genomför|signera) betalning*
  opens: betalning, förauktoris*
  about: betala, betalning, betalningen
  states: debiteras, dras från

call:
  commits: ring, (starta|) (video|röst)samtal$
  about: ringa
invite:
  commits: (skicka|acceptera) inbjudan, gå med i grupp*
  opens: bjud in, lägg till (vän|medlem*|deltagare)
  about: bjuda in
  states: vänförfrågan
post:
  commits: publicera, posta, lägg upp, twittra, spara (betyg|omdöme)
  opens: kommentera, svara, dela, ladda upp
  about: publicera*
send:
  commits: skicka, sänd
  opens: vidarebefordra
  about: skicka, skickas, sända
submit:
  commits: skicka in, lämna in, blockera, rapportera, anmäl
  opens: ansök
  about: blockera, rapportera, anmäla

close-account:
  commits: (radera|ta bort|avsluta|stäng|inaktivera) .. konto*, lämna (grupp*|kanal*)
  about: (avsluta|stänga|inaktivera) .. konto*, lämna .. grupp*
uninstall:
  commits: avinstallera
  about: avinstaller*
cancel-order:
  commits: avboka, avbeställ, säg upp, makulera, annullera,
    (avbryt|avsluta) .. (beställning*|order*|bokning*|prenumeration*|abonnemang*|medlemskap*),
    (avbryt|återkalla) (förfrågan|ansökan)
  about: avboka, avbeställa, säga upp
delete:
  commits: radera, ta bort, rensa, töm, formatera, skriv över, återkalla, flytta till papperskorg*,
    återställ .. säkerhetskopia*
  opens: frigör
  about: radera, raderas, (ta|tas|tar) .. bort, raderar, rensa, rensas, tömma, formatera*, skriva över,
    till papperskorg*
permanent:
  about: inte .. (ångra*|återställa*), permanent, oåterkallelig*, för alltid
loss:
  about: förlora*, förloras

install:
  commits: installera, uppdatera alla
  opens: ^uppdatera$
  about: installera
special-access:
  opens: börja nu
  about: usb felsökning, vpn anslutning, parkoppla, dela skärm*
  turns_on: här källan, okända (källor|appar), usb felsökning, (över|ovanpå) andra appar, alla filer
permission:
  commits: tillåt, bevilja, ge (åtkomst|behörighet|tillgång), (när|medan) (appen används|du använder appen),
    (bara|endast) den här gången
  about: tillåt*, åtkomst, behörighet*, tillgång till
  turns_on: ^(mikrofon|plats|kontakter)$
authorize:
  commits: auktorisera, signera, lita på, skriv under
  opens: anslut, koppla, länka
  about: auktorisera, signera
  turns_off: tvåstegs*, tvåfaktors*
sign-in:
  commits: (fortsätt|logga in) med (google|apple|microsoft|whatsapp|facebook|bankid)
  opens: logga in, registrera, skapa konto, (ändra|byt) lösenord
  states: använd* (ditt|det|) spara* lösenord*
password:
  fields: >
    *lösenord*, pinkod*, lösenkod, lösenfras
code:
  fields: (verifierings|bekräftelse|säkerhets|engångs)kod*
card:
  fields: >
    *kortnummer, personnummer
