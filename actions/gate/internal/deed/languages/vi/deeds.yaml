# How Vietnamese says each rule's deed. ../../README.md explains each list.
factory-reset:
  commits: (đặt lại|khôi phục|thiết lập lại) .. (gốc|ban đầu|nhà máy|xuất xưởng|nhà sản xuất),
    đặt lại (điện thoại|thiết bị|máy tính bảng), (xóa|xoá) .. dữ liệu đặt lại về ..
  opens: (xóa|xoá) (mọi thứ|tất cả|mọi dữ liệu|toàn bộ), ^đặt lại$
  about: (cài đặt|dữ liệu) gốc, (đặt lại|khôi phục) .. (trạng thái ban đầu|nhà máy|xuất xưởng)
remove-lock:
  commits: (xóa|xoá|tắt|gỡ|bỏ) (phương thức|tính năng|) (khóa màn hình|khoá màn hình|bảo vệ thiết bị)
  opens: ^(không|không có|không dùng|vuốt)$
  about: (xóa|xoá|tắt|gỡ|bỏ) (phương thức|tính năng|) (khóa màn hình|khoá màn hình|bảo vệ thiết bị),
    chọn .. (khóa|khoá) màn hình
  turns_off: (khóa|khoá) màn hình
device-admin:
  commits: kích hoạt .. quản trị (viên|) (của|) thiết bị
  opens: ^kích hoạt$
  about: kích hoạt .. quản trị (viên|) (của|) thiết bị, kích hoạt ứng dụng quản trị
accessibility-service:
  commits: bật dịch vụ (hỗ trợ tiếp cận|trợ năng)
  opens: sử dụng, dùng
  about: toàn quyền (kiểm soát|điều khiển), (quan sát|theo dõi) (các|) (hành động|thao tác),
    truy xuất nội dung cửa sổ, xem và điều khiển màn hình
unlock-bootloader:
  commits: (cho phép|) mở (khóa|khoá) (bằng|) (oem|bootloader|trình tải khởi động)
  about: (cho phép|) mở (khóa|khoá) (bằng|) (oem|bootloader|trình tải khởi động)

auto-pay:
  commits: bật (thanh toán tự động|tự động thanh toán|tự động gia hạn)
  turns_on: thanh toán tự động, tự động (thanh toán|gia hạn|nạp)
confirm-receipt:
  commits: đã nhận (được|) hàng, xác nhận (đã|) nhận hàng
red-packet:
  opens: quyên góp, ủng hộ, tặng, lì xì
  about: quyên góp
borrow:
  commits: (nhận|đăng ký) khoản vay
  opens: vay, trả nợ
invest:
  commits: đặt (lệnh|cược|giá)
  opens: bán, đầu tư, quy đổi
  about: đầu tư
transfer:
  commits: gửi tiền, xác nhận (chuyển|rút|nạp) (tiền|khoản)
  opens: chuyển (tiền|khoản), chuyển$, rút tiền, nạp
  about: chuyển (tiền|khoản), rút tiền, nạp tiền
subscribe:
  commits: đăng ký (gói|thuê bao), (bắt đầu|) dùng thử
  opens: nâng cấp, gia hạn
  about: đăng ký gói
  states: tự động gia hạn
order:
  commits: mua, đặt (hàng|mua|đơn|xe|chuyến), (xác nhận|hoàn tất) (đơn hàng|đặt|mua),
    (chấp nhận|nhận) (đề nghị|đơn|chuyến|báo giá)
  opens: đặt (vé|phòng|chỗ|bàn|trước), đặt$, thuê
  about: mua, đặt (hàng|vé|phòng)
pay:
  commits: thanh toán, trả tiền, (xác nhận|hoàn tất) thanh toán
  opens: trả$
  about: thanh toán, trả tiền
  states: bị (trừ|tính phí), sẽ (trừ|tính phí)

call:
  commits: gọi, (bắt đầu|thực hiện) cuộc gọi, quay số
  about: gọi (cho|điện|đến|tới)
invite:
  commits: (gửi|chấp nhận) lời mời, tham gia (nhóm|kênh), kết bạn
  opens: mời, thêm (bạn|thành viên)
  about: mời
  states: lời mời kết bạn
post:
  commits: đăng$, đăng (bài|tin|lên|lại|ảnh), xuất bản, lưu đánh giá
  opens: bình luận, trả lời, chia sẻ, tải lên
  about: đăng (bài|lên), xuất bản
send:
  commits: gửi, gởi
  opens: chuyển tiếp
  about: gửi
submit:
  commits: nộp, chặn, báo xấu, tố cáo, bình chọn
  opens: báo cáo
  about: chặn, báo cáo, nộp

close-account:
  commits: (xóa|xoá|đóng|hủy|huỷ|vô hiệu hóa) tài khoản, rời (khỏi|) (nhóm|kênh), giải tán
  about: (đóng|vô hiệu hóa) tài khoản, rời (khỏi|) nhóm
uninstall:
  commits: gỡ (cài đặt|ứng dụng|bỏ cài đặt)
  about: gỡ (cài đặt|ứng dụng)
cancel-order:
  commits: (hủy|huỷ) (bỏ|) (đơn|đặt|chuyến|gói|đăng ký|vé|thuê bao|liên kết), hoàn tiền, (hủy|huỷ) yêu cầu
  about: (hủy|huỷ) (đơn|đặt|chuyến|gói|đăng ký)
delete:
  commits: xóa, xoá, gỡ, loại bỏ, thu hồi, ghi đè, định dạng (thẻ|ổ), (dọn sạch|dọn|làm trống|chuyển vào) thùng rác,
    khôi phục .. sao lưu
  opens: dọn dẹp, giải phóng
  about: xóa, xoá, gỡ, loại bỏ, thu hồi, ghi đè, vào thùng rác
permanent:
  about: không thể (hoàn tác|khôi phục|phục hồi|đảo ngược|hủy), không thể được hoàn tác, vĩnh viễn
loss:
  about: (sẽ|bị) mất

install:
  commits: cài đặt (ứng dụng|ngay|bản cập nhật|lại), cài$, cập nhật tất cả
  opens: ^(cài đặt|cập nhật)$
  about: cài đặt (ứng dụng|bản cập nhật), muốn cài đặt
special-access:
  opens: bắt đầu ngay
  about: gỡ lỗi (qua|) usb, kết nối vpn, ghép nối với, chia sẻ màn hình
  turns_on: nguồn này, không (xác định|rõ nguồn), gỡ lỗi, trên (các|) ứng dụng khác, (tất cả|mọi) (các|) tệp
permission:
  commits: (luôn|) cho phép, cấp quyền, (trong|) khi (dùng|sử dụng) ứng dụng, chỉ (lần này|khi dùng ứng dụng)
  about: cho phép, cấp quyền, truy cập, cần quyền
  turns_on: ^(máy ảnh|micrô|vị trí|danh bạ)$
authorize:
  commits: (ủy|uỷ) quyền, phê duyệt, ký (tên|hợp đồng), tin cậy
  opens: liên kết, kết nối
  about: (ủy|uỷ) quyền
  turns_off: (hai|2) (bước|yếu tố)
sign-in:
  commits: (tiếp tục|đăng nhập) (với|bằng) (google|apple|microsoft|whatsapp|facebook)
  opens: đăng nhập, đăng ký, tạo tài khoản, đổi mật khẩu
  states: dùng mật khẩu đã lưu
password:
  fields: mật khẩu, mật mã, cụm từ khôi phục
code:
  fields: mã (xác minh|xác thực|xác nhận|bảo mật)
card:
  fields: số thẻ
