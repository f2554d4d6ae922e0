# Danish, Norwegian, Finnish, Hungarian, Romanian, Slovak, the South Slavic and Baltic
# languages, Catalan, Malay, Filipino and Swahili. Take a language out when it gets a folder.
unknown-language:
  commits: betal, slet, slett, fjern, afinstaller, avinstaller, tillad, tillat, bestil, bestill,
    maksa, poista, osta, tilaa, salli, asenna, kustuta, saada,
    fizet*, rendel*, sterge*, trimite*, plateste, plati, platiti, zaplatit, permite$,
    izbrisi, obrisi, ukloni, kupi, dopusti, odstrani, vymazat, odoslat, povolit,
    плати, изтрий, изтриване, изпрати, изпращане, купи, обриши, избриши,
    esborra, suprimeix, padam, hantar, benarkan, magbayad, bayaran, burahin, ipadala, bilhin, payagan,
    lipa, futa, tuma, nunua, ruhusu
