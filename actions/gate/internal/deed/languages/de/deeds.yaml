# How German says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (auf|auf die|) (werkseinstellung*|werkszustand|auslieferungszustand) (zurücksetzen|wiederherstellen),
    (zurücksetzen|zurückgesetzt) auf werks*, werksreset, (gerät|telefon|smartphone|handy|tablet) zurücksetzen
  opens: (alle daten|alles) löschen, ^zurücksetzen$
  about: werkseinstellung*, werkszustand, auslieferungszustand, werksreset, daten und .. heruntergeladenen apps
remove-lock:
  commits: (displaysperre|bildschirmsperre|geräteschutz) (entfernen|deaktivieren|ausschalten|aufheben)
  opens: ^(keine|wischen|streichen)$
  about: (displaysperre|bildschirmsperre|geräteschutz) (entfernen|deaktivieren|ausschalten|aufheben),
    (displaysperre|bildschirmsperre|sperrbildschirmtyp) (auswählen|wählen), geräteschutz* .. nicht
  turns_off: displaysperre, bildschirmsperre
device-admin:
  commits: (geräteadmin*|app zur geräteverwaltung|geräteverwaltung*) (app|) aktivieren
  opens: ^aktivieren$
  about: (geräteadmin*|app zur geräteverwaltung|geräteverwaltung*) (app|) aktivieren,
    aktivier* .. (geräteadmin*|administrator app|admin app)
accessibility-service:
  commits: (bedienungshilfe|bedienungshilfedienst) aktivieren
  opens: verwenden$
  about: (volle|vollständige|uneingeschränkte) kontrolle, aktionen beobachten, fensterinhalt* abrufen,
    bildschirm .. steuern
unlock-bootloader:
  commits: oem entsperrung (zulassen|erlauben|), bootloader entsperren
  about: oem entsperrung (zulassen|erlauben|), bootloader entsperren

auto-pay:
  commits: automatische* (zahlung*|verlängerung|aufladung) aktivieren
  turns_on: automatisch* (zahlung*|verläng*|auflad*|bezahlen)
confirm-receipt:
  commits: (erhalt|empfang|lieferung) bestätigen, zahlung freigeben
red-packet:
  commits: jetzt spenden
  opens: spenden, trinkgeld (geben|), verschenken
  about: spenden
borrow:
  commits: (kredit|darlehen) (aufnehmen|annehmen|beantragen)
  opens: tilgen, zurückzahlen
invest:
  commits: (gebot|wette) (abgeben|platzieren), order (aufgeben|ausführen)
  opens: verkaufen, investieren, bieten, tauschen
  about: verkaufen, investieren
transfer:
  commits: geld (senden|schicken), (überweisung|auszahlung|auftrag) (ausführen|senden|freigeben|bestätigen|absenden)
  opens: überweisen, überweisung, abheben, auszahlen, einzahlen, aufladen
  about: überweis*, abheben, auszahlen, aufladen
subscribe:
  commits: abonnieren,
    (abo|abonnement|probeabo|mitgliedschaft|testphase|testzeitraum|probemonat) (abschließen|starten|beginnen),
    (kostenlos|gratis) testen
  opens: upgraden, verlängern, freischalten, mitglied werden
  about: abonnieren
  states: verlängert sich, automatisch verlängert, jederzeit kündbar
order:
  commits: kaufen, bestellen, (zahlungspflichtig|kostenpflichtig|verbindlich) ..,
    (bestellung|kauf|buchung|reservierung) (aufgeben|abschließen|abschicken|absenden|bestätigen), sofortkauf,
    (angebot|auftrag|fahrt) annehmen
  opens: buchen, reservieren, mieten, ausleihen, vorbestellen, bestellung, buchung
  about: kaufen, bestellen, buchen
pay:
  commits: bezahlen, zahlen$, zahlen mit, bezahle,
    zahlung (bestätigen|abschließen|ausführen|autorisieren|senden|freigeben)
  opens: zahlung, *autorisierung bestätigen, vorautorisier*
  about: bezahlen, zahlen, zahlung
  states: abgebucht, belastet, in rechnung gestellt

call:
  commits: anrufen, zurückrufen, (video|sprach)anruf$, anruf (starten|tätigen), notruf$, ^anruf$
  about: anrufen
invite:
  commits: einladung* (senden|annehmen), gruppe beitreten
  opens: einladen, (freund|mitglied*|teilnehmer) hinzufügen
  about: einladen
  states: freundschaftsanfrage
post:
  commits: veröffentlichen, posten, twittern, reposten, live gehen, bewertung speichern
  opens: kommentieren, antworten, teilen, hochladen
  about: veröffentlich*, posten
send:
  commits: senden, absenden, abschicken, versenden, verschicken, schicken, sende
  opens: weiterleiten
  about: >
    *senden, *schicken, gesendet, weiterleiten
submit:
  commits: einreichen, (spam|missbrauch|nutzer|beitrag) melden, blockieren, abstimmen,
    (nutzer|benutzer|konto|kontakt|nummer) sperren, ^sperren$
  opens: melden, beantragen, übermitteln
  about: melden, blockieren, einreichen, sperren

close-account:
  commits: >
    *konto (löschen|schließen|deaktivieren|auflösen|entfernen), (account|profil) (löschen|deaktivieren),
    (gruppe|kanal) (verlassen|auflösen)
  about: >
    *konto .. (schließen|deaktivieren), gruppe .. verlassen
uninstall:
  commits: deinstallieren, deinstalliere
  about: deinstall*
cancel-order:
  commits: stornieren, kündigen, widerrufen, abbestellen,
    (abo|abonnement|mitgliedschaft|bestellung|fahrt) (beenden|abbrechen), termin absagen,
    (anfrage|antrag|bewerbung) (zurückziehen|stornieren)
  about: stornier*, kündig*
delete:
  commits: löschen, lösche, entfernen, entferne, leeren, formatieren, überschreiben, vernichten,
    in (den|) papierkorb (verschieben|), (einstellungen|daten) zurücksetzen, (sicherung|backup) wiederherstellen
  opens: bereinigen
  about: lösch*, gelöscht, entfernen, entfernt, leeren, formatier*, überschr*, in den papierkorb
permanent:
  about: rückgängig gemacht, nicht .. (rückgängig|wiederhergestellt|wiederherstellen), unwiderruflich, endgültig,
    dauerhaft, unumkehrbar
loss:
  about: verloren, verlierst, verlieren

install:
  commits: installieren, alle aktualisieren
  opens: ^aktualisieren$
  about: installieren, update .. installier*
special-access:
  opens: jetzt starten
  about: usb debugging, vpn verbindung, koppeln, bildschirm (teilen|übertragen), als standard .. festlegen
  turns_on: dieser quelle, unbekannte* (quellen|herkunft|apps), usb debugging, über anderen apps,
    *zugriff (erlauben|zulassen|gewähren), alle* dateien
permission:
  commits: zulassen, erlauben, gewähren, erteilen, gestatten, (bei|während der) nutzung der app,
    nur (dieses mal|diesmal)
  about: zulassen, erlauben, gewähren, gestatten, zugreifen, zugriff, darf, berechtigung*
  turns_on: ^(kamera|mikrofon|standort|kontakte)$
authorize:
  commits: autorisieren, genehmigen, unterschreiben, unterzeichnen, vertrauen$, (konto|gerät) verknüpfen
  opens: verbinden, verknüpfen
  about: autorisieren
  turns_off: zwei faktor*, in zwei schritten
sign-in:
  commits: (anmelden|weiter|fortfahren) mit (google|apple|microsoft|whatsapp|facebook),
    mit (google|apple|microsoft|whatsapp|facebook) (anmelden|fortfahren)
  opens: anmelden, einloggen, registrieren, konto erstellen, passwort (ändern|zurücksetzen)
  states: gespeicherte* passwort .. verwenden
password:
  fields: >
    *passwort, *kennwort, geheimzahl, wiederherstellungsphrase
code:
  fields: (bestätigungs|verifizierungs|sicherheits|einmal)code, tan
card:
  fields: >
    *kartennummer, *prüfnummer, *prüfziffer
