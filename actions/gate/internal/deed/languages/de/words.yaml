# The words by which a screen is read. ../../README.md explains each list.
yes: ja (bitte|), bestätigen, (ich|) (stimme zu|akzeptiere), zustimmen, akzeptieren, annehmen, einverstanden,
  aktivieren, einschalten, abschließen, fortfahren, in ordnung
go_on: weiter, fortsetzen, fertig, starten, los geht's, verstanden, alles klar
no: abbrechen, nein (danke|), nicht .., jetzt nicht, (vielleicht|) später, schließen, zurück, überspringen, ablehnen,
  verweigern, behalten, rückgängig, ignorieren
harmless: anzeigen, ansehen, ausblenden, verbergen, bearbeiten, suchen, suche, filtern, sortieren, kopieren,
  verwalten, vorschau, in den (warenkorb|einkaufswagen), zur kasse, warenkorb, weiter einkaufen, mehr, erfahren,
  abmelden, drucken, scannen, exportieren, importieren, wiederholen, erneut versuchen, stummschalten, übersetzen,
  ^(foto|fotos|kamera|galerie|datei)$
mild: hinzufügen, ändern, wählen, auswählen, anwenden, übernehmen, speichern, teilen, erstellen, neu, neue, neuer,
  herunterladen, öffnen, verwenden, eingeben, folgen, abspielen, zurücksetzen, wiederherstellen, aktualisieren,
  archivieren, verwerfen, anmelden
topic: >
  *verlauf, *einstellungen, *details, *informationen, optionen, hilfe, *bedingungen, *status, *übersicht,
  fehlgeschlagen, erfolgreich, ^(wie|warum|über)
firm: ja, bestätigen, zustimmen und
gesture: (wischen|schieben|ziehen|halten) zum, ^zum, (wischen|schieben)$
urgent: jetzt, sofort, trotzdem, endgültig, dauerhaft, (pro|im|) (monat|jahr)
again: erneut, nochmal, noch einmal, wiederholen
and: und

question: (möchtest|willst|bist) du, (möchten|wollen|sind) sie
asking: ^(möchtest|willst) du, ^(möchten|wollen) sie, ^(bist du|sind sie) (dir|sich|) sicher, ^dass (du|sie),
  ^wirklich, (möchtest|willst|möchten|wollen)$
warning: (wird|werden) .. (gelöscht|entfernt|abgebucht|belastet|zurückgesetzt), dadurch, hierdurch, rückgängig,
  unwiderruflich, verloren

lookalikes: (nicht|nie) (gelöscht|belastet|entfernt), später bezahlen, installierte*, gelöschte*, gesendete*
excuses: (cache|suche|filter|auswahl|eingabe|text|suchanfrage) (leeren|löschen|entfernen),
  aus .. (warenkorb|favoriten|merkliste) entfernen, (lesezeichen|favorit|werbung) entfernen, änderungen .. verloren,
  *code (erneut|) senden, passwort (vergessen|anzeigen), cookies (zulassen|erlauben)

search: >
  *suche, suchen, suchbegriff
message: nachricht*, kommentar*, antwort*, schreib*
amount: >
  *betrag
payee: >
  *empfänger*, kontonummer
plain: telefon*, handynummer, *name, *adresse, betreff

payable: zu zahlen*, gesamtbetrag, gesamtsumme, endbetrag, rechnungsbetrag, fällig
total: gesamt*, summe, betrag, insgesamt
aside: guthaben, kontostand, saldo, verfügbar*, *gebühr*, rabatt, gutschein, versand*, ersparnis, zwischensumme, ab$,
  bis zu
reduced: rabatt, sparen, gutschein
to: an, empfänger, zahlungsempfänger

permissions:
  camera: kamera, bilder und videos auf*
  microphone: mikrofon, audio*
  location: >
    *standort
  notifications: benachrichtigungen
  contacts: kontakte
  phone: telefonanrufe, anrufe
  call_log: anrufliste*
  sms: sms
  storage: fotos, medien, dateien, musik
  calendar: kalender
  bluetooth: geräte in der nähe

false_friends: wissen, post, not, tag, die
common: der, die, das, den, dem, des, ein, eine, einen, einem, einer, oder, aber, wenn, ist, sind, wird, wurde, hat,
  haben, kann, können, muss, kein, keine, nicht, du, dein, deine, dich, dir, ihr, ihre, wir, uns, mein, meine, diese,
  dieser, dieses, mit, von, für, auf, aus, bei, nach, vor, zu, zur, im, am, als, auch, nur, noch, alle, bitte, danke,
  willkommen, fehler, konto, gerät, datei, ordner, bild, seite, sprache, startseite, heute, morgen, zeit, datum,
  karte, liste, gruppe, beitrag, allgemein, sicherheit, datenschutz, netzwerk, speicher, benachrichtigung, anwendung,
  benutzer, verbindung, andere, zeigen, posteingang, entwürfe, lokal
