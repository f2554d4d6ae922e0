# The words by which a screen is read. ../../README.md explains each list.
yes: sì, si, conferma, confermo, accetta, accetto, va bene, d'accordo, attiva, abilita, procedi, completa, verifica
go_on: continua, avanti, prosegui, successivo, fine, fatto, inizia, ho capito
no: annulla, no (grazie|), non .., (ora|adesso) no, (forse|) (più tardi|dopo), chiudi, indietro, salta, ignora,
  rifiuta, nega, mantieni, esci
harmless: vedi, visualizza, mostra, nascondi, modifica, cerca, filtra, ordina per, copia, gestisci, anteprima,
  aggiungi al carrello, vai, torna, carrello, continua (lo shopping|gli acquisti), altro, scopri, leggi, disconnetti,
  stampa, scansiona, esporta, importa, riprova, silenzia, traduci, ^(foto|fotocamera|galleria)$
mild: aggiungi, cambia, scegli, seleziona, applica, salva, condividi, crea, nuovo, nuova, scarica, apri, usa,
  inserisci, segui, riproduci, reimposta, ripristina, aggiorna, archivia, scarta, accedi
topic: cronologia, storico, impostazioni, dettagli, informazioni, opzioni, aiuto, termini, metod*, stato,
  ^(come|perché|i miei|le mie)
firm: sì, conferma (il|la|), accetta e
gesture: (scorri|trascina|tieni premuto) per
urgent: ora, adesso, subito, comunque, definitivamente, (al|) (mese|anno)
again: di nuovo, riprova
and: e

question: sei sicur*, vuoi, desideri
asking: ^sei sicur* di voler*, ^(vuoi|desideri), ^davvero, ^veramente, ^confermi di voler
warning: verrà, verranno, sarà, saranno, andranno, perderai, stai per, irreversibile, essere annullata

lookalikes: non (verr*|sar*) (addebit*|elimin*|cancell*|rimoss*), metod* di pagamento, paga (dopo|più tardi),
  posta (in|elettronica)
excuses:
  (svuota|cancella|elimina|rimuovi) (la|il|i|) (cache|ricerca|query|filtr*|selezione|testo|segnalibro|preferito|pubblicità),
  (rimuovi|elimina) (dal|dai) (carrello|preferiti), modifiche .. pers*, perder* .. modifiche,
  (invia|reinvia) (di nuovo|) (il|) codice, password dimenticata, consenti .. cookie

search: cerca, ricerca
message: messaggio, commento, risposta, scrivi
amount: importo, somma
payee: destinatario, beneficiario, numero di conto
plain: telefono, cellulare, nome, cognome, indirizzo, oggetto

payable: da pagare, importo (totale|dovuto), totale ordine
total: totale, importo
aside: saldo, disponibil*, commission*, sconto, risparmi*, spedizione, subtotale, limite, a partire da, fino a
reduced: di sconto
to: a, destinatario, beneficiario

permissions:
  camera: fotocamera, scattare foto
  microphone: microfono, registrare audio
  location: posizione
  notifications: notifiche
  contacts: contatti
  phone: telefonate
  call_log: registr* chiamate
  sms: sms
  storage: file, multimediali, musica
  calendar: calendario
  bluetooth: dispositivi nelle vicinanze

common: il, lo, la, gli, le, un, una, uno, di, del, della, dei, delle, al, alla, nel, nella, dal, da, in, con, per,
  senza, su, sul, o, ma, che, è, sono, stato, ha, hai, può, puoi, deve, non, ti, tuo, tua, tuoi, mio, mia, questo,
  questa, questi, tutto, tutti, altra, nessun, solo, anche, quando, benvenuto, grazie, errore, dispositivo, cartella,
  immagine, pagina, lingua, oggi, domani, data, carta, elenco, gruppo, generale, sicurezza, rete, archiviazione,
  notifica, applicazione, utente, connessione, profilo, schermo, posta, arrivo, inviata, bozze
