# The words by which a screen is read. ../../README.md explains each list.
yes: evet, tamam, onayla, onaylıyorum, kabul (et|ediyorum|), etkinleştir, tamamla, doğrula
go_on: devam (et|), ileri, sonraki, bitti, bitir, başla, anladım
no: iptal (et|), vazgeç, hayır (teşekkürler|), şimdi değil, (daha|belki|) sonra, kapat, geri (al|dön|), atla, reddet,
  izin verme, yoksay, kalsın, silme
harmless: göster, görüntüle, gör, gizle, düzenle, ara, filtrele, sırala, kopyala, yönet, önizleme, incele,
  sepete ekle, git, dön, sepet*, alışverişe devam et, daha fazla*, oku, çıkış yap, oturumu kapat, yazdır, tara,
  (dışa|içe) aktar, yenile, (tekrar|yeniden) dene, sessize al, çevir, ^(fotoğraf|kamera|galeri|dosya)$
mild: ekle, değiştir, seç, seçin, uygula, kaydet, paylaş, oluştur, indir, aç, kullan, gir, takip et, oynat, sıfırla,
  geri yükle, güncelle, arşivle, giriş yap
topic: geçmiş*, ayarlar*, ayrıntı*, detay*, bilgi*, seçenek*, yardım, koşullar*, yöntem*, durumu, başarı*,
  ^(nasıl|neden), hakkında
firm: onayla, evet
gesture: için (kaydır*|basılı tut*)
urgent: şimdi, hemen, yine de, kalıcı olarak, aylık, yıllık, ^evet
and: ve

question: emin misin*, istiyor musun*, ister misin*, (mi|mı|mu|mü)$
asking: (istediğinizden|istediğinize|istediğine|istediğinden) emin misin*, (istiyor musun*|ister misin*), (mi|mu|mü)$
warning: silinecek*, silinir, siler, kaldırılacak*, kaybol*, kaybed*, geri alınamaz, edilecek*, üzeresiniz

lookalikes: silinmez, silinmeyecek*, silinen*, silindi, kaldırıldı, ödeme yöntem*, sonra öde
excuses: (önbelle*|aramayı|sorguyu|filtre*|seçimi|metni|yer imini|reklamları) (temizle|sil|kaldır),
  (sepetten|favorilerden) (kaldır|sil), değişiklik* .. kayb*, kod* (tekrar|yeniden|) gönder, şifre* (unuttum|göster),
  çerez* izin ver

search: ara, arama, arayın
message: mesaj*, ileti*, yorum*, yanıt*
amount: tutar*, miktar*
payee: alıcı*, hesap numara*
plain: telefon*, e posta*, kullanıcı adı*, soyad*, adres*, konu

payable: ödenecek, genel toplam, toplam tutar
total: toplam*, tutar*
aside: bakiye*, kullanılabilir, komisyon, indirim*, kargo, kupon, ara toplam, kazanç*
reduced: indirim*, ve üzeri
to: alıcı, kime

permissions:
  camera: kamera*, (resim|fotoğraf) çek*
  microphone: mikrofon*, ses kayd*
  location: konum*
  notifications: bildirim*
  contacts: kişiler*
  phone: telefon (arama*|çağrı*)
  call_log: (arama|çağrı) kayıt*
  sms: sms
  storage: dosya*, medya*, müzi*
  calendar: takvim*
  bluetooth: yakındaki cihaz*

common: bir, bu, şu, için, ile, veya, ama, de, da, değil, var, yok, olarak, olan, daha, en, çok, tüm, her, diğer,
  yeni, sadece, lütfen, siz, sizin, benim, hoş, geldiniz, teşekkürler, hata, hesap, hesabınız, cihaz, dosya, klasör,
  resim, fotoğraf, sayfa, dil, ana, bugün, yarın, saat, tarih, kart, liste, grup, gönderi, genel, güvenlik, gizlilik,
  ağ, depolama, bildirim, uygulama, kullanıcı, bağlantı, profil, ekran, sistem, ait, politikası
