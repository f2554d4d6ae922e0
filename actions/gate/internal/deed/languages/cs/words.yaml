# The words by which a screen is read. ../../README.md explains each list.
yes: ano, potvrdit, potvrzuji, souhlasím, přijmout, zapnout, aktivovat, dokončit, dobře, ověřit
go_on: pokračovat, další, dále, hotovo, začít, rozumím
no: zrušit, storno, ne (děkuji|díky|), (teď|nyní) ne, nepovolovat, nepovolit, (možná|) později, zavřít, zpět,
  přeskočit, odmítnout, zamítnout, zakázat, ponechat, ignorovat
harmless: zobrazit, ukázat, skrýt, upravit, hledat, vyhledat, filtrovat, seřadit, kopírovat, zkopírovat, spravovat,
  náhled, (přidat|vložit|) do košíku, přejít, zpět, košík, pokračovat v nákupu, více, číst, odhlásit, tisk, skenovat,
  exportovat, importovat, zkusit znovu, opakovat, ztlumit, přeložit, editovat, naskenovat, řadit,
  ^(fotka|fotky|fotografie|galerie|soubor)$
mild: přidat, změnit, vybrat, zvolit, použít, uložit, sdílet, vytvořit, nový, nová, nové, stáhnout, otevřít, zadat,
  sledovat, přehrát, resetovat, obnovit, aktualizovat, archivovat, zahodit, přihlásit
topic: historie, nastavení, podrobnosti, informace, možnosti, nápověda, podmínky, metod*, způsob*, ^(jak|proč|moje)
firm: ano, potvrdit, souhlasím a
gesture: (přejetím|posunutím|podržením|přejeďte pro)
urgent: nyní, teď, hned, ihned, přesto, trvale, měsíčně, ročně
and: a

question: opravdu, chcete, přejete si, jste si jist*
asking: ^opravdu, ^(chcete|chceš), ^(si|) přejete (si|), ^jste si jist* že
warning: bude, budou, dojde k, nelze vrátit, nevratn*, přijdete, ztratíte

lookalikes: (nebude|nebudou) (smazán*|odstraněn*|účtován*), zaplatit později, smazané, odstraněné
excuses: (vymazat|smazat|odstranit|odebrat) (mezipaměť|hledání|vyhledávání|dotaz|filtry|výběr|text|záložku|reklamy),
  (odebrat|odstranit) (z|ze) (košíku|oblíbených|záložek), změny .. ztracen*, (odeslat|poslat) (znovu|) kód,
  (zapomenuté|zobrazit) heslo, povolit .. cookies

search: hled*, vyhled*
message: zpráv*, komentář, odpověď, napište
amount: částk*
payee: příjemce, číslo účtu
plain: telefon*, jméno, příjmení, adresa, předmět

payable: k (úhradě|zaplacení|platbě), celková (částka|cena)
total: celkem, částka
aside: zůstatek, dostupn*, poplat*, sleva, doprava, ušetř*, mezisoučet, od$
reduced: sleva
to: komu, příjemce

permissions:
  camera: fotoaparát*, pořizovat fot*
  microphone: mikrofon*, nahrávat zvuk
  location: polo(ha|ze|hu)
  notifications: oznámení
  contacts: kontakt*
  phone: telefonní hovory
  call_log: seznam* hovorů
  sms: sms
  storage: soubor*, médi*, hudb*
  calendar: kalendář*
  bluetooth: zařízení* v okolí

common: v, ve, z, ze, na, do, od, po, za, o, pro, při, bez, s, se, k, nebo, ale, že, je, jsou, byl, být, má, může,
  můžete, musí, není, tento, tato, toto, tuto, tohoto, váš, vaše, vašeho, můj, všechny, jiné, žádné, pouze, také,
  pokud, aby, vítejte, děkujeme, chyba, účet, zařízení, soubor, složka, obrázek, stránka, jazyk, domů, dnes, zítra,
  čas, datum, karta, seznam, skupina, příspěvek, obecné, zabezpečení, soukromí, síť, úložiště, oznámení, aplikace,
  uživatel, připojení, profil, obrazovka, zásady, ochrany, osobních, údajů, úprava, uloženo, popis, podle, doručená,
  koncepty
