"""Closed classes of Vietnamese words, in lower case and standard spelling."""


def phrases(listing: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in listing.split(","))


# Each serves as a title before a name, and alone as `I`, `you`, `he` or `she`.
KIN_TERMS = phrases("""
    ông, bà, anh, chị, em, cô, chú, bác, cậu, mợ, dì, dượng, thím, cụ, cháu, con, bé, thầy, cha, bố, ba, mẹ, má,
    u, bạn, ngài, lão, mụ, thằng, nàng, chàng, gã, ả
""")

PERSON_TITLES = KIN_TERMS | phrases("""
    tên, cái, cô bé, cậu bé, em bé, cháu bé, bé gái, bé trai, cô giáo, thầy giáo, cô gái, chàng trai, đồng chí,
    vua, nhà vua, hoàng đế, hoàng hậu, nữ hoàng, hoàng tử, công chúa, thái tử, giáo hoàng, tướng, đại tướng,
    thượng tướng, trung tướng, thiếu tướng, đại tá, thượng tá, trung tá, thiếu tá, đại úy, thượng úy, trung úy,
    thiếu úy, tổng thống, thủ tướng, chủ tịch, bộ trưởng, thứ trưởng, ngoại trưởng, tổng bí thư, bí thư,
    giám đốc, tổng giám đốc, phó, giáo sư, tiến sĩ, tiến sỹ, thạc sĩ, thạc sỹ, bác sĩ, bác sỹ, kỹ sư, luật sư,
    thẩm phán, ca sĩ, ca sỹ, nhạc sĩ, nghệ sĩ, họa sĩ, diễn viên, đạo diễn, hoa hậu, nhà văn, nhà thơ, nhà báo,
    huấn luyện viên, cầu thủ, tiền đạo, tiền vệ, hậu vệ, thủ môn, bị cáo, bị can, nguyên đơn, bị đơn, đại biểu,
    gs, pgs, ts, tskh, ths, bs, ls, ks, hlv, nsnd, nsưt, mr, mrs, ms, dr
""")

PLACE_TITLES = phrases("""
    nước, bang, tiểu bang, thủ đô, tỉnh, thành phố, tp, thị xã, tx, thị trấn, quận, huyện, phường, xã
""")

FAMILY_NAMES = phrases("""
    nguyễn, trần, lê, phạm, hoàng, huỳnh, phan, vũ, võ, đặng, bùi, đỗ, hồ, ngô, dương, lý, đinh, trịnh, đoàn,
    trương, lương, lưu, đào, tạ, phùng, tô, vương, chu, cao, hà, mai, lâm, triệu, quách, tống, mạc, lại, kiều
""")

REFLEXIVES = phrases("mình, bản thân, chính mình, bản thân mình, tự mình, chính bản thân, chính bản thân mình")

FIRST_AND_SECOND_PERSONS = phrases("""
    tôi, tui, tao, tớ, ta, mày, mi, ngươi, nhà ngươi, trẫm, khanh, thiếp, chúng tôi, chúng ta, chúng tao,
    chúng tớ, chúng mình, chúng mày, chúng em, chúng con, chúng cháu, bọn tôi, bọn ta, bọn tao, bọn mình,
    bọn mày, bọn em, tụi tôi, tụi tao, tụi mình, tụi mày, tụi em, tụi con, các ngươi, quý vị
""")

THIRD_PERSONS = phrases("hắn, y, thị, nó, họ, chúng, chúng nó, bọn họ, bọn chúng, bọn nó, tụi nó, gã, ả")

DEMONSTRATIVES = phrases("ấy, này, đó, kia, nọ, ta, trên")

COLLECTIVE_PRONOUNS = phrases("""
    họ, chúng, chúng nó, bọn họ, bọn chúng, bọn nó, tụi nó, chúng tôi, chúng ta, chúng mình, chúng em, chúng con,
    bọn tôi, bọn mình, bọn em, tụi tôi, tụi mình, tụi em
""")

# Newspapers give these a capital in mid-sentence too.
CAPITALIZED_OFFICES = phrases("tổng thống, thủ tướng, chủ tịch, bộ trưởng, thứ trưởng, ngoại trưởng, giáo hoàng")
