# How Indonesian says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (reset|setel ulang|atur ulang|kembali*|pulihkan|mereset) .. pabrik,
    (reset|setel ulang) (ponsel|perangkat|tablet)
  opens: hapus (semua|semuanya|semua data), ^(reset|setel ulang)$
  about: (setelan|pengaturan|data|reset) pabrik
remove-lock:
  commits: (hapus|nonaktifkan|matikan) (kunci layar|perlindungan perangkat)
  opens: ^(tidak ada|geser|usap)$
  about: (hapus|nonaktifkan|matikan) (kunci layar|perlindungan perangkat), pilih kunci layar
  turns_off: kunci layar
device-admin:
  commits: aktifkan .. (admin*|pengurus) perangkat
  opens: ^aktifkan$
  about: aktifkan .. (admin*|pengurus) perangkat, mengaktifkan aplikasi admin
accessibility-service:
  commits: aktifkan layanan aksesibilitas
  opens: gunakan
  about: (kontrol|kendali) penuh, mengontrol .. penuh, mengamati tindakan, (mengambil|membaca) konten (di|) jendela,
    melihat dan mengontrol layar
unlock-bootloader:
  commits: (izinkan|) (pembukaan|buka|membuka) kunci (oem|bootloader)
  about: (izinkan|) (pembukaan|buka|membuka) kunci (oem|bootloader)

auto-pay:
  commits: aktifkan (autodebet|autodebit|pembayaran otomatis)
  turns_on: autodeb*, (pembayaran|perpanjang*|bayar|isi ulang) otomatis
confirm-receipt:
  commits: pesanan (diterima|selesai)$, konfirmasi penerimaan
red-packet:
  opens: donasi, berdonasi, sumbang, beri (tip|hadiah)
  about: berdonasi, menyumbang
borrow:
  commits: (ajukan|ambil|cairkan) pinjaman
  opens: pinjam, lunasi
invest:
  commits: (ajukan|pasang) (tawaran|taruhan)
  opens: jual, investasi*, tukar, tawar
  about: menjual
transfer:
  commits: kirim (uang|dana|saldo), (konfirmasi|lanjutkan) (transfer|penarikan)
  opens: transfer, tarik (tunai|saldo|dana), isi (saldo|ulang|pulsa), setor
  about: mentransfer, transfer, penarikan
subscribe:
  commits: berlangganan, langganan sekarang, mulai .. (uji coba|langganan|berlangganan), coba gratis
  opens: perpanjang, tingkatkan, langganan
  about: berlangganan
  states: diperpanjang (secara|) otomatis
order:
  commits: beli, pesan sekarang, (buat|konfirmasi|selesaikan|proses) (pesanan|pembelian|pemesanan),
    terima (tawaran|penawaran|order)
  opens: pesan (tiket|kamar|ojek|taksi|lagi), sewa, reservasi
  about: membeli, memesan
pay:
  commits: bayar, (konfirmasi*|selesaikan|lakukan) pembayaran
  opens: pembayaran, praotorisasi, pra otorisasi
  about: membayar, bayar, pembayaran
  states: ditagih*, dikenakan biaya, dikenai biaya, dipotong, didebit

call:
  commits: panggil, telepon (balik|sekarang|kembali), hubungi$, panggilan (video|suara)$, (mulai|lakukan) panggilan
  opens: ^telepon$
  about: menelepon, memanggil
invite:
  commits: (kirim|terima) undangan, (gabung|bergabung) (ke|dengan|) grup
  opens: undang, tambah* (teman|anggota|peserta)
  about: mengundang
  states: permintaan pertemanan
post:
  commits: posting, terbitkan, publikasikan, tayangkan, simpan (ulasan|penilaian)
  opens: komentari, balas, bagikan, unggah
  about: memposting, menerbitkan, dipublikasikan
send:
  commits: kirim, kirimkan
  opens: teruskan
  about: mengirim*, akan dikirim*, kirim
submit:
  commits: laporkan, blokir, serahkan
  opens: ajukan, lamar
  about: melaporkan, memblokir, blokir

close-account:
  commits: (hapus|tutup|nonaktifkan) akun, (keluar (dari|)|tinggalkan) grup
  about: (menutup|menonaktifkan) akun
uninstall:
  commits: uninstal, copot, (hapus|bongkar) (instalan|instalasi|pemasangan)
  about: uninstal, mencopot
cancel-order:
  commits: batalkan (pesanan|pemesanan|langganan|perjalanan|reservasi|transaksi),
    (berhenti|hentikan) (berlangganan|langganan), batalkan (permintaan|pengajuan|lamaran)
  about: membatalkan (pesanan|pemesanan|langganan)
delete:
  commits: hapus, hapuskan, kosongkan, timpa, cabut, singkirkan, keluarkan, pindahkan ke (tempat|) sampah,
    bersihkan (riwayat|data|chat|obrolan), pulihkan .. cadangan
  opens: bersihkan, buang
  about: >
    *hapus*, mengosongkan, memformat, menimpa, ke sampah
permanent:
  about: tidak (dapat|bisa) (dibatalkan|diurungkan|dikembalikan|dipulihkan), permanen, selamanya
loss:
  about: akan hilang, kehilangan

install:
  commits: instal, pasang, (update|perbarui) semua, memasang
  opens: ^perbarui$
  about: menginstal, memasang, instal
special-access:
  opens: mulai sekarang
  about: (debug*|proses debug) usb, (koneksi|sambungan) vpn, sambungkan dengan, bagikan layar
  turns_on: sumber ini, (sumber|aplikasi) (yang|) tidak dikenal, debug usb, di atas aplikasi lain, semua file
permission:
  commits: (selalu|) izinkan, ijinkan, bolehkan, perbolehkan, (beri|berikan) (izin|akses), saat aplikasi digunakan,
    hanya kali ini
  about: >
    *izin*, mengakses, akses
  turns_on: ^(mikrofon|lokasi|kontak)$
authorize:
  commits: otorisasi, setujui, tanda tangani, percayai
  opens: hubungkan, tautkan
  about: mengotorisasi
  turns_off: (dua|2) (langkah|faktor)
sign-in:
  commits: (lanjutkan|masuk) dengan (google|apple|microsoft|whatsapp|facebook)
  opens: masuk, daftar$, buat akun, (ubah|ganti) (kata|) sandi
  states: gunakan (sandi|kata sandi) (tersimpan|yang disimpan)
password:
  fields: sandi, frasa pemulihan
code:
  fields: kode (verifikasi|keamanan|konfirmasi)
card:
  fields: nomor kartu
