import pytest
from marking import marked

from vietcoref.names import are_namesakes


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ("{P1* Ông Sáu} là {P1* ông Lê Văn Sáu}.", "Lê Văn Sáu"),
        ("{P1* Luật sư Lê Văn An} đến.", "Lê Văn An"),
        ("{P1* Thuyền trưởng Lê Văn An} đến.", "Lê Văn An"),
        ("Gặp {P1* PGS.TS Trần Bình}.", "Trần Bình"),
        ("Gặp {P1* Phó Thủ tướng Lê Minh}.", "Lê Minh"),
        ("Gặp {P1* Anh Thư}.", "Anh Thư"),
        ("Gặp {P1* anh Ba}.", "Ba"),
        ("Gặp {P1* Ludwig van Beethoven}.", "Ludwig van Beethoven"),
        ("Gặp {P1* Trần Hưng Đạo đại vương}.", "Trần Hưng Đạo đại vương"),
        ("gặp {P1* ông lê văn sáu}.", "lê văn sáu"),
        ("Gặp {P1* ông Lê_Văn_Sáu}.", "Lê Văn Sáu"),
        ("Ở {L1* tỉnh Long An}.", "Long An"),
        ("Ở {L1* TP. Huế}.", "Huế"),
        ("Ở {L1* quận 3}.", "quận 3"),
        ("Ở {L1* sông Hồng}.", "sông Hồng"),
        ("Ở {L1* Thành phố Hồ Chí Minh}.", "Thành phố Hồ Chí Minh"),
        ("Ở {O1* Công ty Minh Phát}.", "Công ty Minh Phát"),
        ('Gặp {P1* "ông trùm" Perez}.', "Perez"),
        ("Tôi gặp {P1* Ma Long}.", "Ma Long"),
        ("Toi gap {P1* ong Nam}.", "Nam"),
        ("{P1* Pelé} tức {P1* Edson Arantes}. {P1* Pelé} đá, {P1* Pelé} thắng.", "Pelé"),
        ("{O1* WHO}, {O1* Tổ chức Y tế}, {O1* WHO}, {O1* WHO}, {O1* WHO}.", "Tổ chức Y tế"),
        ("Gặp {P1* Bà Bùi Thị Thanh}.", "Bùi Thị Thanh"),
        ("Gặp {P1* Ông Nam} và chào {P1* ông Nam}.", "Nam"),
        ("Gặp {P1* bà Tứ của tôi}.", "Tứ"),
        ("Gặp {P1 vợ {P2* ông Nam}}.", None),
    ],
)
def test_an_entity_is_named_without_its_title(resolver, markup, name):
    assert resolver.describe(marked(markup)).entities[0].name == name


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("lê văn an", "trần văn an", True),
        ("lê văn an", "lê thị an", True),
        ("lê văn an", "lê an", False),
        ("lê văn an", "văn an", False),
        ("nguyễn tất thành", "nguyễn ái quốc", False),
    ],
)
def test_namesakes(one, other, expected):
    assert are_namesakes(one.split(), other.split()) is expected
