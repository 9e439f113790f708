import pytest
from marking import marked

from vietcoref import InputError

REWRITTEN = [
    ("{P1* Bà Lan} ở Huế. {P1 Bà ấy} dạy toán.", "Bà Lan ở Huế. Bà Lan dạy toán."),
    ("{P1* Chị Lan} về. Tôi gặp {P2 mẹ {P1 cô}}.", "Chị Lan về. Tôi gặp mẹ chị Lan."),
    ("Tôi gặp {P1* chị Lan}. {P1 Cô} cười.", "Tôi gặp chị Lan. Chị Lan cười."),
    ("{P1* Lan} về. Ai cũng quý {P1 cô}.", "Lan về. Ai cũng quý Lan."),
    ("{P1* Ông Lê Văn Sáu} đến. Tôi chào {P1* ông Sáu}.", "Ông Lê Văn Sáu đến. Tôi chào ông Lê Văn Sáu."),
    ("{P1 Vợ {P2* ông Nam}} đến. Tôi chào {P1 bà}.", "Vợ ông Nam đến. Tôi chào vợ ông Nam."),
    ("{P1 Một người bạn của {P2* Nam}} đến. {P1 Anh ta} cười.", "Một người bạn của Nam đến. Người bạn của Nam cười."),
    ("{P1* Nam} về. {P2 Vợ {P1 anh}} là {P2* Hoa}. {P2 Vợ {P1 anh}} vui.", "Nam về. Vợ Nam là Hoa. Hoa vui."),
    ("{P1* Nam} về. {P1 Anh} là {P1= bạn của {P2 cô}}. {P2* Lan} vui.", "Nam về. Nam là bạn của Lan. Lan vui."),
    ('{P1* Nam} về. Lan nói: "{P1 Anh ấy} mệt."', 'Nam về. Lan nói: "Nam mệt."'),
    ("{P1* TS Bình} đến. Tôi chào {P1 ông}.", "TS Bình đến. Tôi chào TS Bình."),
    ("{P1* Nam}  về.\r\n\r\n\t{P1 Anh}\u00a0ngủ. ", "Nam  về.\r\n\r\n\tNam\u00a0ngủ. "),
]

UNCHANGED = [
    "{P1* Nam} là {P1= một bác sĩ}.",
    "{P1* Nam}, {P1= giám đốc}, đã đến.",
    "{P1 Tôi} tên là {P1* Nam}.",
    "{P1* Nam} tự trách {P1 mình} và {P1 bản thân}.",
    '{P1* Nam} bảo {P2* Lan}: "{P1 Anh} yêu {P2 em}, {P1 tôi} thề."',
    "{P1* Nam} bảo {P2* Lan}:\n- {P1 Anh} sẽ đợi {P2 em}.",
    "{P1* Lan} đi rồi. {P1 Em} ơi, về đi.",
    "Ở {L1* thành phố Huế} có {O2* Đại học {L1* Huế}}.",
    "{P1* Lê Văn Sáu} đến. Người ta gọi là {P1* Sáu}.",
    "{P1 Một người đàn ông} bước vào. {P1* Nam} ngồi xuống.",
    "{P1* Neymar} ghi bàn. {P1 Tiền đạo} người Brazil rất vui.",
    "{P1* Nam} gặp Bình. {P1~0.55 Anh} cười.",
    "{P1*~0.55 Nam} gặp Bình. {P1 Anh} cười.",
    "{P1* Trâu} cày ruộng. Chủ dắt {P1 trâu} về.",
    "Thư gửi {P1* anh Thành}. Chào {P1 anh}!",
    "{P1 Người khách} đến. {P1 Ông ấy} ngồi xuống.",
]


@pytest.mark.parametrize(("markup", "expected"), REWRITTEN)
def test_natural_style_replaces(resolver, markup, expected):
    assert resolver.rewrite(marked(markup)).text == expected


@pytest.mark.parametrize("markup", UNCHANGED)
def test_natural_style_leaves(resolver, markup):
    assert resolver.rewrite(marked(markup)).edits == ()


def test_the_threshold_moves(resolver):
    document = marked("{P1* Nam} gặp Bình. {P1~0.55 Anh} cười.")
    assert resolver.rewrite(document, threshold=0.5).text == "Nam gặp Bình. Nam cười."
    with pytest.raises(InputError, match="between 0 and 1"):
        resolver.rewrite(document, threshold=80)


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("{G3 Họ} cưới.", "Trang và Nam cưới."),
        ("{G3 Hai người} cưới.", "Trang và Nam cưới."),
        ("{G3 Ba người} đi.", "Ba người đi."),
        ("{G3 Cả nhà} đi.", "Cả nhà đi."),
    ],
)
def test_a_group_becomes_its_members_only_when_they_are_all_known(resolver, group, expected):
    document = marked("{P1* Trang} gặp {P2* Nam}. " + group, members={"G3": ["P1", "P2"]})
    assert resolver.rewrite(document).text == "Trang gặp Nam. " + expected


def test_literal_style_is_the_papers_rule(resolver):
    document = marked("{P1* Ông Lê Văn Sáu} là {P1= kế toán}. Tôi gặp {P1* ông Sáu}. {P2 Người khách} và {P2 nó}.")
    assert resolver.rewrite(document, style="literal").text == (
        "Ông Lê Văn Sáu là Ông Lê Văn Sáu. Tôi gặp Ông Lê Văn Sáu. Người khách và nó."
    )


def test_raw_text_is_resolved_first(resolver):
    assert resolver.rewrite("Bà Lan sống ở Huế. Bà ấy dạy toán.").text == "Bà Lan sống ở Huế. Bà Lan dạy toán."


def test_bare_clusters_are_described_first(resolver):
    labelled = marked("{P1* Ông Nam} là {P1= một bác sĩ}. {P1 Ông ấy} rất hiền.")
    bare = labelled.with_clusters([[type(m)(m.start, m.end) for m in labelled.entities[0].mentions]])
    assert resolver.rewrite(bare).text == "Ông Nam là một bác sĩ. Ông Nam rất hiền."
