# How Polish says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (przywr*|reset*|zreset*) .. fabryczn*, ustawienia fabryczne, (zresetuj|resetuj) (telefon|urządzenie|tablet)
  opens: (usuń|wykasuj|wymaż|wyczyść) (wszystko|wszystkie dane), ^(resetuj|zresetuj)$
  about: fabryczn*
remove-lock:
  commits: (usuń|usunąć|wyłącz*) (blokadę ekranu|zabezpieczeni* urządzenia|ochronę urządzenia)
  opens: ^(brak|przesunięcie|przesuń palcem)$
  about: (usuń|usunąć|wyłącz*) (blokadę ekranu|zabezpieczeni* urządzenia|ochronę urządzenia), wybierz blokadę ekranu
  turns_off: blokada ekranu
device-admin:
  commits: (aktyw*|włącz*) .. (administr*|zarządzania) (tego|) urządzeni*
  opens: ^aktywuj$
  about: (aktyw*|włącz*) .. (administr*|zarządzania) (tego|) urządzeni*,
    aktyw* .. aplikacji (administr*|do zarządzania)
accessibility-service:
  commits: włącz* usługę ułatwień dostępu
  opens: używaj, użyj
  about: pełn* kontrol*, (obserwowa*|monitorowa*) twoich działań, pobiera* zawartoś* okna,
    wyświetlanie i kontrolowanie ekranu
unlock-bootloader:
  commits: (zdjęcie blokady|odblokowanie) oem, odblokuj (bootloader|program rozruchowy)
  about: (zdjęcie blokady|odblokowanie) oem, odblokuj (bootloader|program rozruchowy)

auto-pay:
  commits: włącz (automatyczn* (płatnoś*|odnawianie)|płatnoś* cykliczn*)
  turns_on: automatyczn* (płatnoś*|odnawianie|doładowani*), polecenie zapłaty
confirm-receipt:
  commits: potwierdź (odbiór|dostawę)
red-packet:
  opens: wesprzyj, przekaż darowiznę, podaruj, (daj|dodaj) napiwek
  about: darowizn*
borrow:
  commits: weź (pożyczkę|kredyt)
  opens: pożycz, spłać
invest:
  commits: licytuj, obstaw, złóż (ofertę|zlecenie)
  opens: sprzedaj, zainwestuj, inwestuj, wymień
  about: sprzedać
transfer:
  commits: (wyślij|wykonaj|zatwierdź|potwierdź|zleć) (przelew|pieniądze|wypłatę)
  opens: przelej, przelew, wypłać, wpłać, doładuj
  about: przelać, przelew, wypłacić, doładować
subscribe:
  commits: subskrybuj, zasubskrybuj, (rozpocznij|aktywuj|wykup) .. (okres próbny|subskrypcję|abonament),
    wypróbuj .. (za darmo|bezpłatnie)
  opens: odnów, przedłuż, ulepsz, odblokuj
  about: >
    *subskrybować
  states: odnawia* .. automatycznie
order:
  commits: kup, kupuję, zakup$, zamów, zamawiam,
    (złóż|potwierdź|potwierdzam|sfinalizuj|zatwierdź) (zamówienie|zakup|rezerwację),
    (przyjmij|zaakceptuj|akceptuj) (ofertę|zlecenie|zamówienie)
  opens: zarezerwuj, rezerwuj, rezerwuję, wypożycz, wynajmij
  about: kupić, zamówić, zarezerwować
pay:
  commits: zapłać, płacę, płać, opłać, (potwierdź|zatwierdź|dokończ|autoryzuj|zrealizuj) płatność, dokonaj płatności
  opens: płatność, preautoryz*
  about: zapłac*, zapłać, opłacić, płatność
  states: obciąż*, pobierzemy, zostanie pobrana

call:
  commits: zadzwoń, oddzwoń, dzwoń, połączenie (wideo|głosowe)$, (rozpocznij|nawiąż) (rozmowę|połączenie)
  opens: połącz$
  about: zadzwonić
invite:
  commits: (wyślij|przyjmij|zaakceptuj) zaproszenie, dołącz do (grupy|kanału)
  opens: zaproś, dodaj (znajom*|członk*|uczestnik*)
  about: zaprosić
  states: zaproszenie do (grona|) znajomych
post:
  commits: opublikuj, publikuj, zamieść, zapisz (ocenę|opinię)
  opens: skomentuj, odpowiedz, udostępnij
  about: opublikowa*
send:
  commits: wyślij, prześlij, wysyłaj
  opens: przekaż
  about: wysłać, przesłać, zostan* wysłan*
submit:
  commits: zgłoś, zablokuj, blokuj, złóż wniosek, zagłosuj
  opens: aplikuj
  about: zgłosić, zablokować

close-account:
  commits: (usuń|zamknij|dezaktywuj|skasuj) .. konto, opuść (grupę|kanał)
  about: (zamknąć|dezaktywować) .. konto, opuścić .. grupę
uninstall:
  commits: odinstaluj
  about: odinstalow*
cancel-order:
  commits: (anuluj|odwołaj|zakończ) (zamówienie|rezerwację|subskrypcję|przejazd|abonament|wizytę), zrezygnuj z,
    wypowiedz, (anuluj|wycofaj) (prośbę|wniosek|zgłoszenie)
  about: (anulować|odwołać) .. (zamówienie|rezerwację|subskrypcję)
delete:
  commits: usuń, skasuj, kasuj, wykasuj, wymaż, wyczyść, opróżnij, sformatuj, formatuj, nadpisz, unieważnij,
    przenieś do kosza, przywróć .. (kopię|kopii)
  opens: zwolnij
  about: usun*, usuw*, *kasowa*, wymaza*, wyczy*, opróżni*, sformatowa*, nadpisa*, do kosza
permanent:
  about: nie .. (cofnąć|cofnięt*|odzyskać|przywrócić), nieodwracaln*, trwale, na (stałe|zawsze), bezpowrotnie
loss:
  about: utrac*, utrat*, strac*

install:
  commits: zainstaluj, instaluj, (zaktualizuj|aktualizuj) wszystk*
  opens: ^(aktualizuj|zaktualizuj)$
  about: zainstalować
special-access:
  opens: rozpocznij teraz
  about: debugowanie usb, połączeni* vpn, sparować, udostępni* ekran*
  turns_on: tego źródła, nieznan* (źród*|aplikacj*), debugowanie, nad innymi aplikacjami, wszystki* plik*
permission:
  commits: (zawsze|) (zezwól|zezwalaj), pozwól, przyznaj, udziel, podczas (używania|korzystania z) aplikacji,
    tylko tym razem
  about: zezw*, pozwol*, dostęp, dostępu, uprawnie*
  turns_on: ^(aparat|mikrofon|lokalizacja|kontakty)$
authorize:
  commits: autoryzuj, podpisz, zaufaj
  opens: powiąż
  about: autoryzować, podpisać
  turns_off: dwuetapow*, dwuskładnikow*
sign-in:
  commits: (kontynuuj|zaloguj się) (z|przez) (google|apple|microsoft|whatsapp|facebook*)
  opens: zaloguj, zarejestruj, (utwórz|załóż) konto, zmień hasło
  states: (użyć|użyj) zapisanego hasła
password:
  fields: hasło, hasła, fraza odzyskiwania
code:
  fields: kod (weryfikacyjny|potwierdzający|jednorazowy|blik|bezpieczeństwa|zabezpieczający)
card:
  fields: numer karty, pesel
