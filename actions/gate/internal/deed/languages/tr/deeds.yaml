# How Turkish says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: fabrika (ayarlarına|verilerine|ayarlarını|verilerini) (sıfırla*|dön*|geri*) ..,
    (telefonu|cihazı|tableti) sıfırla, tüm verileri sil sıfırla
  opens: (her şeyi|tüm verileri|tümünü) sil, ^sıfırla$
  about: fabrika (ayar*|veri*)
remove-lock:
  commits: (ekran kilidi*|cihaz koruması*) (kaldır*|kapat*|devre dışı bırak*)
  opens: ^(yok|hiçbiri|kaydırma|kaydır)$
  about: (ekran kilidi*|cihaz koruması*) (kaldır*|kapat*|devre dışı bırak*), ekran kilidi* seç*
  turns_off: ekran kilidi
device-admin:
  commits: cihaz (yönetici*|yönetim*) .. etkinleştir*
  opens: ^etkinleştir$
  about: cihaz (yönetici*|yönetim*) .. etkinleştir*, yönetici* uygulamasını etkinleştir*
accessibility-service:
  commits: erişilebilirlik hizmetini (aç|etkinleştir)
  opens: kullan
  about: tam (kontrol*|denetim*), (işlemlerinizi|eylemlerinizi) (gözlem*|izle*), pencere içeriğini al*,
    ekranı görüntüleme ve kontrol
unlock-bootloader:
  commits: oem kilid* aç*, oem kilit aç*, (önyükleyici|bootloader) kilidini aç*
  about: oem kilid* aç*, oem kilit aç*, (önyükleyici|bootloader) kilidini aç*

auto-pay:
  commits: otomatik ödeme* (talimatı ver|aç|etkinleştir)
  turns_on: otomatik (ödeme*|yenile*|yükleme*)
confirm-receipt:
  commits: teslim aldım, teslimatı onayla
red-packet:
  opens: bağış yap*, bağışla, bahşiş (ver|bırak), hediye et
  about: bağış*
borrow:
  commits: kredi* (kullan|al)
  opens: borç (al|öde)
invest:
  commits: teklif ver, bahis yap, emir (ver|gönder)
  opens: sat, yatırım yap, dönüştür
  about: satmak
transfer:
  commits: para gönder, (transferi|havaleyi) (onayla|tamamla)
  opens: transfer (et|yap|), havale (et|yap|), para (çek|yatır|yükle), (bakiye|tl) yükle, aktar
  about: transfer*, havale*
subscribe:
  commits: abone ol*, (denemeyi|aboneliği|üyeliği) başlat*, ücretsiz dene*
  opens: yükselt, premium'a geç
  about: abone olmak
  states: otomatik olarak yenilen*
order:
  commits: satın al, satın alın, (hemen|şimdi) al, sipariş (ver|verin|et),
    (siparişi|alışverişi|rezervasyonu|satın almayı|sepeti) (onayla|tamamla), (teklifi|siparişi|işi) kabul et
  opens: rezervasyon yap*, kirala, ayırt, rezerve et
  about: satın al*, sipariş ver*
pay:
  commits: öde, ödeyin, ödeme yap, ödeme yapın, ödemeyi (onayla*|tamamla*|yap*)
  opens: ödeme, (ön provizyon*|ön yetki*) ..
  about: ödemek, ödeme, ödemeyi, öde
  states: tahsil edil*, çekilecek*, ücretlendiril*

call:
  commits: (sesli|görüntülü|geri|tekrar|numarayı|telefonla) ara, arama (yap|başlat), telefon et, çağrı yap
  about: aransın
invite:
  commits: (davet*|istek) gönder, daveti kabul et, (gruba|kanala) katıl
  opens: davet et, (arkadaş|üye|katılımcı) ekle
  about: davet e*
  states: arkadaşlık isteği
post:
  commits: yayınla, yayımla, tweetle, (puanı|değerlendirmeyi) kaydet
  opens: paylaş, yorum yap, yanıtla
  about: yayınla*, yayımla*
send:
  commits: gönder, gönderin, yolla
  opens: ilet
  about: göndermek, gönderilsin, gönderilecek*
submit:
  commits: şikayet et, şikâyet et, engelle, oy ver
  opens: bildir, başvur, rapor et
  about: engelle*, şikayet e*

close-account:
  commits: hesab* (sil|kapat|dondur|kaldır), (gruptan|kanaldan) (ayrıl|çık)
  about: hesab* .. (kapat*|dondur*), gruptan (ayrıl*|çık*)
uninstall:
  commits: (yüklemeyi|yüklemesini|uygulamayı) kaldır
  about: (yüklemeyi|yüklemesini|uygulamayı) kaldır*
cancel-order:
  commits: (sipariş*|rezervasyon*|aboneli*|üyeli*|yolculu*|bilet*|randevu*) (iptal et*|sonlandır),
    abonelikten çık, iade et, (talebi|isteği|başvuruyu) iptal et
  about: (sipariş*|rezervasyon*|randevu*|aboneli*|üyeli*) iptal
delete:
  commits: sil, silin, kaldır, kaldırın, temizle, boşalt, biçimlendir, üzerine yaz, çöp kutusuna taşı,
    (yedeği|yedekten) geri yükle
  opens: yer aç
  about: sil, silme*, silin*, siler, silecek*, kaldır*, temizle*, boşalt*, biçimlendir*, çöp kutusuna
permanent:
  about: geri (alınamaz|alamaz*|getirilemez|döndürülemez), kalıcı olarak, geri dönüşü (yok*|olmayan), kurtarılamaz
loss:
  about: kaybol*, kaybed*

install:
  commits: ^(yükle|kur)$, (uygulamayı|güncellemeyi|yine de) (yükle|kur), tümünü güncelle
  opens: ^güncelle$
  about: (uygulama*|güncelleme*) .. (yükle*|kur*)
special-access:
  opens: şimdi başla*
  about: usb (üzerinden|) hata ayıklama*, vpn bağlantısı, eşlen*, ekran* paylaş*
  turns_on: bu kaynaktan, bilinmeyen (kaynak*|uygulama*), hata ayıklama*, diğer uygulamaların üzerinde, tüm dosyalar*
permission:
  commits: izin ver, izin verin, izni ver, erişim ver, uygulamayı kullanırken, (yalnızca|sadece) bu (sefer|defa|kez)
  about: izin*, izni*, erişim*, erişme*
  turns_on: ^(mikrofon|konum|kişiler)$
authorize:
  commits: yetkilendir, yetki ver, imzala, güven
  opens: bağla
  about: yetkilendir*, imzala*
  turns_off: iki (adımlı|faktörlü)
sign-in:
  commits: (google|apple|microsoft|whatsapp|facebook) ile (devam et|giriş yap)
  opens: giriş (yap*|), oturum aç*, kaydol, (kayıt|üye) ol, hesap oluştur, şifre* değiştir
  states: kayıtlı şifre* kullan*
password:
  fields: şifre*, parola*, kurtarma ifadesi
code:
  fields: (doğrulama|onay|güvenlik|sms) kodu*
card:
  fields: kart numara*, kimlik numara*
