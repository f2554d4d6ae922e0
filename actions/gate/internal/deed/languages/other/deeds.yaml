# Danish, Norwegian, Finnish, Hungarian, Romanian, Slovak, the South Slavic and Baltic
# languages, Catalan, Basque, Malay, Filipino, Swahili, Afrikaans, Belarusian and Marathi.
# Take a language out when it gets a folder.
unknown-language:
  commits: betal, slet, slett, fjern, afinstaller, avinstaller, tillad, tillat, bestil, bestill,
    maksa, poista, osta, tilaa, salli, asenna, kustuta, saada,
    fizet*, rendel*, sterge*, trimite*, plateste, plati, platiti, zaplatit, permite$,
    izbrisi, obrisi, ukloni, kupi, dopusti, odstrani, vymazat, odoslat, povolit,
    плати, изтрий, изтриване, изпрати, изпращане, купи, обриши, избриши,
    esborra, suprimeix, padam, hantar, benarkan, magbayad, bayaran, burahin, ipadala, bilhin, payagan,
    lipa, futa, tuma, nunua, ruhusu,
    ryd, bloker, blokér, blokker, installér, publicér, publiser, lähetä, julkaise, estä, soita, tyhjennä,
    kustutamine, blokeeri*, helista, luba, paigalda, postita, eemalda,
    törl*, eltávolít*, engedélyez*, küld*, hívás, közzététel, letilt*, tiltás, telepít*, vásárl*, megrendel*,
    izbriši, obriši, blokiraj, deinstaliraj, instaliraj, objavi, pozovi, pošalji, slanje, dozvoli, pošlji, pokliči,
    dovoli, namesti, plačaj, vymazať, odstrániť, zmazať, odoslať, povoliť, zaplatiť, kúpiť, *inštalovať, *blokovať,
    zavolať, ištrinti, pašalinti, blokuoti, leisti, skambinti, skelbti, siųsti, mokėti, pirkti, įdiegti,
    dzēst, sūtīt, atļaut, maksāt, pirkt, bloķēt, zvanīt, instalēt,
    blochează, apelează, instalează, dezinstalează, elimină, publică, cumpără,
    блокиране, деинсталиране, инсталиране, обаждане, разрешаване, премахване, публикуване, плащане, пошаљи, дозволи,
    выдаліць, адправіць, апублікаваць, выклікаць, дазволіць, заблакіраваць, усталяваць, сцерці, аплаціць, купіць,
    bloca, bloqueja, envia, permet$, truca, ezabatu, bidali, baimendu, blokeatu, deitu, instalatu, argitaratu, ordaindu,
    nyahpasang, sekat, alih keluar, vee .. uit, laat toe, verwyder, हटवा, पाठवा, (अनुमती|पैसे) द्या, करा$
  # How these languages put a question, so that its OK is held whatever the verb.
  about: vil du, er du sikker, slette, slettes, haluatko, poistetaanko, estetäänkö, ^kas, kustuta*, biztosan, törl*,
    (želite|želiš|jeste|jesi) li, ali (želite|res), izbrisati, obrisati, blokirati, naozaj, ar tikrai, vai tiešām,
    sigur (vrei|doriți), voleu, vols, esborrar, да се, искате ли, сигурни ли, изтри*, выдаліць, nahi (duzu|al duzu),
    adakah, padam, wil jy, हटवाय*, करायच*, काढाय*
