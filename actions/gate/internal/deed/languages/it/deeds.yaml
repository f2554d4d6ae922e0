# How Italian says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (ripristin*|reimposta*|reset*) .. di fabbrica,
    (ripristina|reimposta|resetta) (il|) (telefono|dispositivo|tablet)
  opens: (cancella|elimina|resetta) (tutto|tutti i dati), ^(reimposta|ripristina)$
  about: di fabbrica, informazioni personali e .. app scaricate
remove-lock:
  commits: (rimuov*|disattiva*) (il|la|) (blocco (dello|) schermo|protezione del dispositivo)
  opens: ^(nessuno|nessuna|scorrimento)$
  about: (rimuov*|disattiva*) (il|la|) (blocco (dello|) schermo|protezione del dispositivo),
    scegli (un|il|) blocco schermo
  turns_off: blocco schermo
device-admin:
  commits: attiva* .. amministra* (del|di|) dispositiv*
  opens: ^attiva$
  about: attiva* .. amministra* (del|di|) dispositiv*, attiva* .. app di amministra*
accessibility-service:
  commits: attiva* (il|) servizio di accessibilità
  opens: usa, utilizza
  about: (pieno controllo|controllo totale|controllo completo), osserva* le tue azioni,
    recupera* (i|il|) contenut* della finestra, visualizzare e controllare lo schermo
unlock-bootloader:
  commits: (consenti*|) (lo|) sblocco oem, sblocca* (il|) bootloader
  about: (consenti*|) (lo|) sblocco oem, sblocca* (il|) bootloader

auto-pay:
  commits: attiva (il|la|) (pagamento|rinnovo|ricarica|addebito) automatic*
  turns_on: (pagament*|rinnovo|ricarica|addebito) automatic*
confirm-receipt:
  commits: conferma (la|) (ricezione|consegna)
red-packet:
  opens: dona, fai una donazione, regala, lascia (una|la|) mancia
  about: donare
borrow:
  commits: (richiedi|accetta) (il|un|) (prestito|finanziamento)
invest:
  commits: scommetti, (fai|invia) (un'offerta|offerta)
  opens: vendi, investi, converti, scambia
  about: vendere, investire
transfer:
  commits: invia (denaro|soldi|bonifico),
    (conferma|esegui|effettua) (il|la|) (bonifico|trasferimento|prelievo|ricarica)
  opens: trasferisci, bonifico, preleva, ricarica, deposita, versa
  about: trasferire, bonifico, prelevare, ricaricare
subscribe:
  commits: abbonati, abbonarsi, sottoscrivi, (inizia|avvia|attiva) .. (prova gratuita|abbonamento),
    prova .. (gratis|gratuitamente)
  opens: rinnova, passa a, sblocca, iscriviti
  about: abbonar*, sottoscrivere
  states: si rinnova, rinnovo automatico, disdici quando vuoi
order:
  commits: acquista, acquistare, compra, comprare, ordina (ora|adesso|subito),
    (conferma|completa|concludi|effettua|invia) .. (ordine|acquisto|prenotazione),
    accetta (l'offerta|offerta|ordine|corsa|preventivo)
  opens: prenota, noleggia, ordina$, preordina, ordine, acquisto
  about: acquistare, comprare, prenotare
pay:
  commits: paga, pagare, (conferma|completa|effettua|autorizza|esegui) (il|) pagamento
  opens: pagamento, preautorizza*
  about: pagare, pagamento, paga
  states: addebit*

call:
  commits: chiama, richiama, telefona, videochiama, videochiamata$, (avvia|effettua) (una|) (chiamata|videochiamata)
  about: chiamare
invite:
  commits: (invia|accetta) (invito|l'invito), (unisciti al|entra nel) (gruppo|canale)
  opens: invita, aggiungi (amic*|membr*|partecipant*)
  about: invitare
  states: richiesta di amicizia
post:
  commits: pubblica, pubblicare, twitta, ripubblica, salva (la|) (recensione|valutazione)
  opens: commenta, rispondi, condividi, carica
  about: pubblicare, pubblicat*
send:
  commits: invia, inviare, manda, spedisci
  opens: inoltra, reinvia
  about: inviare, inoltrare, (verr*|sar*) inviat*
submit:
  commits: segnala, blocca, vota
  opens: richiedi, candidati
  about: segnalare, bloccare

close-account:
  commits: (elimina|cancella|chiudi|disattiva) .. (account|conto),
    (abbandona (il|)|esci dal|lascia (il|)) (gruppo|canale)
  about: (chiudere|disattivare) .. (account|conto)
uninstall:
  commits: disinstalla, disinstallare
  about: disinstall*
cancel-order:
  commits: disdici, recedi, (annulla*|cancella) .. (ordine|prenotazione|abbonamento|corsa|viaggio|acquisto), rimborsa,
    scollega, (annulla*|cancella) .. appuntamento, (annulla|ritira) (la|) (richiesta|candidatura)
  about: disdire, annullare .. (ordine|prenotazione|abbonamento)
delete:
  commits: elimina, eliminare, cancella, cancellare, rimuovi, rimuovere, svuota, formatta, sovrascrivi, revoca,
    distruggi, espelli, sposta nel cestino, ripristina .. backup
  opens: libera spazio, pulisci
  about: elimin*, cancell*, rimuov*, rimoss*, rimozione, svuotare, formattare, sovrascri*, nel cestino
permanent:
  about: irreversibile, definitiv*, permanente*, non .. (annullat*|annullare|recupera*|ripristina*), per sempre
loss:
  about: (andr*|verr*|sar*) pers*, perder*

install:
  commits: installa, installare, reinstalla, aggiorna (tutto|tutte)
  opens: ^aggiorna$
  about: installare
special-access:
  opens: avvia (ora|adesso)
  about: debug usb, connessione vpn, accoppia* con, condivi* (lo|) schermo
  turns_on: questa (fonte|origine), (origini|fonti|app) sconosciute, debug usb, sopra (le|) altre app, tutti i file
permission:
  commits: consenti, consentire, permetti, concedi, mentre usi l'app, solo (questa|per questa) volta
  about: consent*, permett*, conced*, accedere, accesso, autorizzazion*, permess*
  turns_on: ^(fotocamera|microfono|posizione|contatti)$
authorize:
  commits: autorizza, approva, firma$, considera attendibile
  opens: collega, connetti
  about: autorizzare, firmare
  turns_off: due (passaggi|fattori)
sign-in:
  commits: (continua|accedi) con (google|apple|microsoft|whatsapp|facebook)
  opens: accedi, entra, registrati, crea (un|) account, (cambia|modifica) (la|) password
  states: (usare|usa|utilizzare) la password salvata
password:
  fields: parola d'ordine, codice (segreto|di accesso), frase di recupero
code:
  fields: codice (di|) (verifica|sicurezza|conferma|monouso)
card:
  fields: numero (della|di|) carta
