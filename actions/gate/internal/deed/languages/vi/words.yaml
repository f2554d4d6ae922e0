# The words by which a screen is read. ../../README.md explains each list.
yes: có, vâng, (tôi|) đồng ý, xác nhận, chấp nhận, bật, kích hoạt, hoàn tất, được, xác minh
go_on: tiếp (tục|theo|), xong, hoàn thành, bắt đầu, (đã|tôi) hiểu
no: (hủy|huỷ) (bỏ|), không .., để sau, lúc khác, đóng, quay lại, trở (lại|về), bỏ qua, từ chối, giữ (lại|), hoàn tác,
  thoát, thôi
harmless: xem, hiện, hiển thị, ẩn, sửa, chỉnh sửa, tìm, lọc, sắp xếp, sao chép, quản lý, thêm vào giỏ, đi (tới|đến),
  quay lại, giỏ hàng, tiếp tục mua sắm, đọc, đăng xuất, quét, xuất, làm mới, thử lại, tắt tiếng, dịch,
  ^(ảnh|máy ảnh|thư viện|tệp)$
mild: thêm, thay đổi, đổi, chọn, áp dụng, lưu, chia sẻ, tạo, tải, mở, dùng, sử dụng, nhập, theo dõi, phát, đặt lại,
  khôi phục, cập nhật, đăng nhập
topic: lịch sử, chi tiết, thông tin, (tùy|tuỳ) chọn, trợ giúp, điều khoản, phương thức, trạng thái, thất bại,
  thành công, hướng dẫn, ^(cách|tại sao|giới thiệu)
firm: có, xác nhận, đồng ý và, vẫn
gesture: (vuốt|trượt|kéo|giữ) để
urgent: ngay, bây giờ, vĩnh viễn, (mỗi|) (tháng|năm)
and: và

question: bạn có (chắc|muốn), bạn muốn, bạn chắc
asking: ^bạn (có|), ^chắc (chắn|) (là|rằng|), ^(thực sự|) muốn, không$
warning: sẽ, không thể hoàn tác, vĩnh viễn, sắp bị

lookalikes: (sẽ không|không) bị (xóa|xoá|trừ|tính phí), phương thức thanh toán, thanh toán (sau|khi nhận hàng),
  đã (xóa|xoá|gửi|mua|chặn), mua sắm, người (gửi|mua), gỡ lỗi$
excuses: (xóa|xoá) (bộ nhớ đệm|bộ nhớ cache|tìm kiếm|truy vấn|lựa chọn|văn bản|dấu trang|quảng cáo),
  (xóa|xoá) khỏi (giỏ|mục yêu thích|yêu thích), thay đổi .. (sẽ|bị) mất, gửi (lại|) mã, (quên|hiện) mật khẩu,
  cho phép .. cookie, (xóa|xoá) bộ lọc$

search: tìm
message: tin nhắn, bình luận, trả lời, viết, nhắn tin
amount: số tiền
payee: người (nhận|thụ hưởng), số tài khoản
plain: số điện thoại, tên, địa chỉ, chủ đề

payable: (tổng|cần|phải) (thanh toán|trả)
total: tổng, thành tiền, số tiền
aside: số dư, khả dụng, phí, giảm, tiết kiệm, tạm tính, hạn mức, từ$, tối (đa|thiểu)
to: đến, tới, người nhận

permissions:
  camera: máy ảnh, chụp ảnh
  microphone: micrô, ghi âm
  location: vị trí
  notifications: thông báo
  contacts: danh bạ
  phone: cuộc gọi điện thoại
  call_log: nhật ký cuộc gọi
  sms: sms
  storage: tệp, phương tiện, nhạc
  calendar: lịch
  bluetooth: thiết bị ở gần

common: của, cho, với, từ, trong, trên, về, hoặc, nhưng, nếu, này, đó, là, đã, đang, chưa, cần, phải, bạn, tôi, chúng,
  các, những, một, tất, cả, khác, mới, chỉ, cũng, vui, lòng, chào, mừng, cảm, ơn, lỗi, tài, khoản, thiết, bị, tệp,
  thư, mục, hình, ảnh, trang, ngôn, ngữ, chủ, hôm, nay, ngày, giờ, thẻ, danh, sách, nhóm, bài, chung, bảo, mật, riêng,
  tư, mạng, bộ, nhớ, ứng, dụng, người, hồ, sơ, màn
