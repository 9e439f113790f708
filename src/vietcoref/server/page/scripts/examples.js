// Invented texts, model-written.

export const EXAMPLES = {
  news: `Bà Trần Thị Mai, giám đốc Công ty Gốm Sông Hồng, vừa mở thêm một xưởng mới ở Bắc Ninh. Bà cho biết công ty sẽ tuyển thêm thợ trong năm nay.
Chồng bà là ông Lê Văn Sáu, giảng viên Trường Đại học Mỹ thuật. Ông quê ở Huế và đã theo nghề gốm hơn ba mươi năm. "Tôi chỉ vẽ mẫu, còn mọi việc khác do vợ tôi lo", ông Sáu nói.
Con gái họ, chị Lê Thu Hà, đang sống ở Đà Nẵng. Chị dự định về giúp mẹ vào cuối năm.`,
  story: `Chiều ấy, Lan ra bến sông đợi anh Minh. Cô đã chờ anh suốt ba năm, từ ngày anh rời làng Đông lên Hà Nội học nghề.
Bà Tư, mẹ của Lan, đứng ở đầu ngõ gọi với theo:
– Con nhớ về sớm nhé!
Khi con đò cập bến, Minh bước xuống. Anh gầy hơn trước, nhưng cô vẫn nhận ra anh ngay. Hai người đi bên nhau về nhà, nơi bà Tư đã dọn sẵn mâm cơm cho họ.`,
};
