# The words by which a screen is read. ../../README.md explains each list.
yes: ya, iya, oke, konfirmasi, konfirmasikan, (saya|) setuju, terima, aktifkan, yakin, verifikasi
go_on: lanjut, lanjutkan, berikutnya, selanjutnya, selesai, mulai, mengerti
no: batal, batalkan, tidak .., jangan .., nanti (saja|), lain kali, tutup, kembali, lewati, tolak, urungkan, abaikan
harmless: lihat, tampilkan, sembunyikan, sunting, cari, telusuri, saring, urutkan, salin, kelola, pratinjau,
  (tambah*|masukkan) (ke|) keranjang, kembali ke, keranjang, lanjut* belanja, lainnya, selengkapnya, pelajari, baca,
  keluar$, cetak, pindai, ekspor, impor, muat ulang, segarkan, coba lagi, bisukan, terjemahkan,
  ^(foto|kamera|galeri|berkas)$
mild: tambah, tambahkan, ubah, ganti, pilih, terapkan, simpan, bagikan, buat, unduh, buka, gunakan, pakai, masukkan,
  ikuti, putar, setel, atur, pulihkan, perbarui, arsipkan, masuk
topic: riwayat, setelan, pengaturan, detail, rincian, informasi, opsi, bantuan, syarat, metode, gagal, berhasil,
  ^(cara|mengapa|tentang)
firm: ya, konfirmasi, setuju dan, tetap
gesture: (geser|usap|tahan) untuk
urgent: sekarang, langsung, (secara|) permanen, (per|) (bulan|tahun)
and: dan

question: apakah, yakin
asking: ^apakah, ^(anda|kamu), ^yakin, ^(ingin|mau|akan)
warning: akan, tidak (dapat|bisa) (dibatalkan|diurungkan), permanen

lookalikes: tidak akan (dihapus|ditagih|dikenakan|menghapus), metode pembayaran, bayar (nanti|di tempat), ongkos kirim
excuses: (hapus|bersihkan|kosongkan) (cache|tembolok|pencarian|penelusuran|kueri|filter|pilihan|teks|markah|iklan),
  hapus dari (keranjang|favorit), perubahan .. hilang, kirim (ulang|) kode, (lupa|tampilkan) (kata|) sandi,
  izinkan .. cookie

search: cari, telusuri, pencarian
message: pesan, komentar, balasan, tulis
amount: nominal, jumlah (transfer|uang)
payee: penerima, (nomor|no) rekening
plain: (nomor|no) (telepon|hp|ponsel), nama, alamat, subjek

payable: total (pembayaran|bayar|tagihan|belanja), harus dibayar
total: total, jumlah, nominal
aside: saldo, tersedia, biaya, diskon, hemat, ongkir, ongkos, subtotal, mulai dari, hingga
to: ke, kepada, penerima

permissions:
  camera: kamera, mengambil gambar
  microphone: mikrofon, merekam audio
  location: lokasi
  notifications: notifikasi
  contacts: kontak
  phone: panggilan telepon
  call_log: log panggilan
  sms: sms
  storage: file, berkas, media, musik
  calendar: kalender
  bluetooth: perangkat di sekitar

common: yang, di, ke, dari, untuk, dengan, pada, atau, tetapi, jika, ini, itu, ada, adalah, sudah, telah, belum,
  sedang, bisa, dapat, harus, anda, kamu, kami, saya, semua, lain, baru, hanya, juga, silakan, selamat, datang,
  terima, kasih, kesalahan, akun, perangkat, berkas, gambar, halaman, bahasa, beranda, hari, besok, waktu, tanggal,
  kartu, daftar, grup, umum, keamanan, privasi, jaringan, penyimpanan, notifikasi, aplikasi, pengguna, koneksi,
  profil, layar
