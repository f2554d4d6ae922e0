# How Czech says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (obnov*|reset*|uvést) .. továrn*, tovární (nastavení|reset), resetovat (telefon|zařízení|tablet)
  opens: (vymazat|smazat) (vše|všechna data), ^(resetovat|obnovit)$
  about: továrn*
remove-lock:
  commits: (odstranit|odebrat|vypnout|zrušit|deaktivovat) (zámek obrazovky|ochranu zařízení)
  opens: ^(žádný|žádné|přejetí prstem)$
  about: (odstranit|odebrat|vypnout|zrušit|deaktivovat) (zámek obrazovky|ochranu zařízení),
    (vyberte|zvolte|výběr) (zámek|zámku) obrazovky
  turns_off: zámek obrazovky
device-admin:
  commits: aktivovat .. správ* (tohoto|) zařízení
  opens: ^aktivovat$
  about: aktivovat .. správ* (tohoto|) zařízení, aktivac* .. (aplikace pro správu|správce)
accessibility-service:
  commits: zapnout službu (přístupnosti|usnadnění)
  opens: používat, použít
  about: (plnou|úplnou) kontrolu, sledova* vaš* (akc*|činnost*), načít* obsah* ok*, zobraz* a ovlád* obrazovk*
unlock-bootloader:
  commits: (povolit|) (odemknutí|odemčení|odblokování) oem, odemknout (bootloader|zavaděč)
  about: (povolit|) (odemknutí|odemčení|odblokování) oem, odemknout (bootloader|zavaděč)

auto-pay:
  commits: (zapnout|aktivovat) automatick* (platb*|obnov*)
  turns_on: automatick* (platb*|obnov*|dobíjení), inkaso
confirm-receipt:
  commits: potvrdit (převzetí|přijetí|doručení)
red-packet:
  opens: darovat, přispět, dát spropitné
  about: darovat, přispět
borrow:
  commits: (sjednat|vzít) (půjčku|úvěr)
  opens: půjčit, splatit
invest:
  commits: přihodit, vsadit, podat (nabídku|pokyn)
  opens: prodat, investovat, směnit
  about: prodat
transfer:
  commits: (poslat|odeslat) peníze, (potvrdit|provést) (převod|výběr peněz)
  opens: převést, převod, dobít, vybrat peníze, vložit peníze
  about: převést, převod, dobít
subscribe:
  commits: předplatit, (zahájit|spustit|aktivovat) .. (zkušební|předplatné), vyzkoušet .. zdarma
  opens: odebírat, prodloužit, upgradovat, odemknout
  about: předplatit
  states: automaticky (obnov*|prodl*)
order:
  commits: koupit, zakoupit, kupte, objednat, objednávám, (dokončit|odeslat|potvrdit) (objednávku|nákup|rezervaci),
    závazně .., přijmout (nabídku|objednávku|zakázku)
  opens: rezervovat, zarezervovat, pronajmout, předobjednat
  about: koupit, zakoupit, objednat, rezervovat
pay:
  commits: zaplatit, zaplaťte, platit, uhradit, (potvrdit|dokončit|provést|odeslat|autorizovat) platbu
  opens: platba, předautoriz*
  about: zaplat*, uhradit, platbu
  states: >
    *účtován*, stržen*, strhneme

call:
  commits: zavolat, volat, vytočit, videohovor$, zahájit (hovor|videohovor)
  about: zavolat, volat
invite:
  commits: (odeslat|poslat|přijmout) pozvánku, připojit se ke skupině
  opens: pozvat, přidat (přítele|člen*|účastník*)
  about: pozvat
  states: žádost o přátelství
post:
  commits: zveřejnit, publikovat, uložit hodnocení
  opens: komentovat, odpovědět, sdílet, nahrát
  about: zveřejn*, publikovat
send:
  commits: odeslat, poslat, odešlete, pošli, zaslat
  opens: přeposlat
  about: odeslat, poslat, bud* odeslán*
submit:
  commits: nahlásit, zablokovat, blokovat, podat, hlasovat
  opens: požádat
  about: nahlásit, *blokovat

close-account:
  commits: (smazat|odstranit|zrušit|uzavřít|deaktivovat) .. účet, opustit (skupinu|kanál)
  about: (zrušit|uzavřít|deaktivovat) .. účet, opustit .. skupinu
uninstall:
  commits: odinstalovat
  about: odinstal*
cancel-order:
  commits: stornovat, vypovědět, (zrušit|ukončit) .. (objednávku|rezervaci|předplatné|jízdu|členství), zrušit žádost
  about: stornovat, zrušit .. (objednávku|rezervaci|předplatné)
delete:
  commits: smazat, smaž, vymazat, odstranit, odebrat, vyprázdnit, vysypat, formátovat, naformátovat, přepsat, odvolat,
    přesunout do koše, obnovit (ze zálohy|zálohu)
  opens: vyčistit, uvolnit
  about: smaz*, smaž*, vymaz*, vymaž*, odstran*, odebra*, odebrán*, vyprázdnit, vysypat, *formátovat, přepsat, do koše
permanent:
  about: nelze .. (vrátit|obnovit|vzít zpět), nevratn*, nenávratn*, trvale, natrvalo, navždy
loss:
  about: ztra*, ztrát*, přijdete o

install:
  commits: instalovat, nainstalovat, aktualizovat vše
  opens: ^aktualizovat$
  about: >
    *instalovat
special-access:
  opens: spustit$
  about: ladění (přes|) usb, připojení vpn, spárovat, sdíl* obrazovk*
  turns_on: tohoto zdroje, neznám* (zdroj*|aplikac*), ladění, přes ostatní aplikace, všem souborům
permission:
  commits: (vždy|) povolit, dovolit, udělit, při používání aplikace, (pouze|jen) tentokrát
  about: povol*, udělit, přístup, přístupu, oprávnění
  turns_on: ^(fotoaparát|mikrofon|poloha|kontakty)$
authorize:
  commits: autorizovat, schválit, podepsat, důvěřovat
  opens: propojit, připojit
  about: autorizovat, podepsat
  turns_off: dvoufázov*, dvoufaktorov*
sign-in:
  commits: (pokračovat|přihlásit se) (přes|s|pomocí) (google|apple|microsoft|whatsapp|facebook*)
  opens: přihlásit, *registrovat, vytvořit účet, změnit heslo
  states: použít uložené heslo
password:
  fields: heslo, hesla, přístupový kód
code:
  fields: (ověřovací|potvrzovací|bezpečnostní|jednorázový) kód
card:
  fields: číslo (platební|) karty, rodné číslo
