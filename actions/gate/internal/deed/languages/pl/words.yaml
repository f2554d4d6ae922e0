# The words by which a screen is read. ../../README.md explains each list.
yes: tak, potwierdź, potwierdzam, zatwierdź, akceptuj, akceptuję, zaakceptuj, zgadzam się, włącz, aktywuj, dobrze
go_on: dalej, kontynuuj, następny, gotowe, zakończ, rozpocznij, rozumiem
no: anuluj, nie .., (może|) później, zamknij, wstecz, wróć, pomiń, odrzuć, odmów, zachowaj, zostaw, cofnij, ignoruj
harmless: pokaż, zobacz, wyświetl, ukryj, edytuj, szukaj, wyszukaj, filtruj, sortuj, kopiuj, skopiuj, zarządzaj,
  podgląd, (dodaj|) do koszyka, przejdź, wróć, koszyk, kontynuuj zakupy, więcej, dowiedz się, czytaj, wyloguj, drukuj,
  skanuj, eksportuj, importuj, odśwież, ponów, spróbuj ponownie, wycisz, przetłumacz, zeskanuj,
  ^(zdjęcie|zdjęcia|aparat|galeria|plik)$
mild: dodaj, zmień, wybierz, zaznacz, zastosuj, zapisz, udostępnij, utwórz, nowy, nowa, nowe, pobierz, otwórz, użyj,
  wpisz, obserwuj, odtwórz, resetuj, przywróć, aktualizuj, archiwizuj, zaloguj
topic: historia, ustawienia, szczegóły, informacje, opcje, pomoc, regulamin, metod*, sposób, ^(jak|dlaczego|moje)
firm: tak, potwierdź, potwierdzam, akceptuję i
gesture: (przesuń|przeciągnij|przytrzymaj) (aby|by)
urgent: teraz, mimo to, trwale, na stałe, miesięcznie, rocznie, mies
and: i, oraz

question: ^czy, na pewno
asking: ^czy, ^na pewno, ^naprawdę, ^chcesz, ^jesteś pew* że
warning: zostanie, zostaną, spowoduje, cofnąć, nieodwracaln*, utracisz, stracisz

lookalikes: nie zostan* (usunięt*|obciążon*|pobran*), (metod*|sposób|form*) płatności, zapłać później
excuses: (wyczyść|usuń) (pamięć podręczną|wyszukiwanie|zapytanie|filtr*|zaznaczenie|tekst|zakładkę|reklamy),
  usuń z (koszyka|ulubionych|zakładek), zmiany .. utracon*, (utrac*|strac*) .. zmiany, wyślij (ponownie|) kod,
  (nie pamiętam|pokaż) (hasła|hasło), zezwól na .. cookie*

search: szukaj, wyszuk*
message: wiadomoś*, komentarz, odpowiedź, napisz
amount: kwot*
payee: odbiorc*, numer (konta|rachunku)
plain: telefon*, nazwa, imię, nazwisko, adres, temat

payable: do zapłaty, łączna kwota
total: razem, suma, łącznie, kwota
aside: saldo, dostępn*, opłata, prowizja, rabat, zniżka, dostawa, oszczędz*, od$
reduced: taniej, rabatu, zniżki
to: do, odbiorca

permissions:
  camera: aparat*, robienie zdjęć
  microphone: mikrofon*, nagrywanie dźwięku
  location: lokalizacj*
  notifications: powiadomie*
  contacts: kontakt*
  phone: połącze* telefoniczn*
  call_log: rejestr* połączeń
  sms: sms*
  storage: plik*, multimedi*, muzyk*
  calendar: kalendarz*
  bluetooth: urządze* w pobliżu

common: w, we, z, ze, na, do, od, po, za, o, dla, przez, bez, lub, albo, ale, że, jest, są, był, być, ma, może,
  możesz, musi, się, ten, ta, to, te, tego, tej, tym, twój, twoje, twoja, mój, wszystkie, inne, brak, tylko, także,
  jeśli, aby, witaj, dziękujemy, błąd, konto, urządzenie, plik, folder, obraz, zdjęcie, strona, język, główna,
  dzisiaj, jutro, czas, data, karta, lista, grupa, wpis, ogólne, bezpieczeństwo, prywatność, sieć, pamięć,
  powiadomienia, aplikacja, użytkownik, połączenie, profil, ekran, kartę, polityka, odebrane, wysłane, wersje, robocze
