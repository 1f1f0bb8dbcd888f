"""Tables as people save them. Each expected value is the one that was typed into the file."""

import io
import re
import zipfile
from datetime import timedelta
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from adaboost_reference import boost
from adaboost_reference.tables import Options, read_training, read_unseen

LABELS = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
LIHANG = [[x] for x in range(10)], LABELS
PEOPLE = "pain,kg,ill\nYes,80.5,Yes\nNo,1200.25,No\nYes,-3,No\nNo,61,Yes\nYes,70,Yes\n"
PEOPLE_READ = (
    [["Yes", 80.5], ["No", 1200.25], ["Yes", -3], ["No", 61], ["Yes", 70]],
    ["Yes", "No", "No", "Yes", "Yes"],
)
CITIES = "city,kg,y\nLyon,1,a\nNice,5,b\nMetz,2,a\nLyon,7,b\n"
WEATHER = "sun,no\nrain,no\nsun,yes\nrain,yes\n"
ARFF = """% Animals
@RELATION zoo

@attribute 'body mass' real
@attribute legs {2, 4}
% The label
@attribute tame {'yes, very', no}

@data
1.234, 2, 'yes, very'
% A remark
5,4,no
"""
seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def lihang(header, row):
    """李航's table, with {i} from 1, {x} from 0 and {y} in each row."""
    return header + "".join(row.format(i=x + 1, x=x, y=y) for x, y in enumerate(LABELS))


def numbered(title, numbers):
    return f"{title},x,y\n" + "".join(map("{},{},{}\n".format, numbers, "51735173", "abababab"))


def across(name, values, gap="\t"):
    return gap.join([name, *map(str, values)]) + "\n"


def workbook(*sheets, corner=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet(f"s{len(book.sheetnames) + 1}")
        for row in rows:
            sheet.append(row)
    if corner:
        sheet[corner] = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


BOOK = workbook([["x", "y"], [1, "a"], [2, "b"]])


def short_id(value):
    """A workbook's bytes hold the time, and every worker must collect the same ids."""
    return "bytes" if isinstance(value, bytes) else repr(value)[:30]


@pytest.fixture
def save(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def read(save):
    def read(content, **options):
        table = read_training(save(content), Options(**options))
        return table.X.tolist(), table.y

    return read


@pytest.fixture
def second(save):
    def second(first, content):
        table = read_unseen(save(content, "new"), Options(), read_training(save(first), Options()))
        return table.X.tolist(), table.y

    return second


@pytest.mark.parametrize(
    "content",
    [
        lihang("x,y\n", "{x},{y}\n"),
        lihang("", "{x},{y}\n"),
        lihang("x\ty\r\n", "{x}\t{y}\r\n"),
        lihang("x;y\r", "{x};{y}\r"),
        lihang("  x    y\n", "{x:3} {y:4}\n"),
        lihang("x, y\n", "{x}, {y:+}\n").replace("-", "−"),
        lihang("x,y,\n,,\n", "{x}.0,{y}.00,\n\n"),
        lihang("x,y\n", "{x},{y}\n").replace("2,1", "2,1.0").replace("6,1", "6,+1"),
        lihang("x，y\n", "{x}，{y}\n").replace("3", "３").replace("-", "－"),
        lihang("x,y\n", "{x},{y}\n").replace("4,", "4，"),
        lihang("x,y\n", "{x},{y:+}\n").replace("+1", "+").replace("-1", "−"),
        lihang("序号,x,y\n", "{i},{x},{y}\n"),
        lihang("Index,x,y\n", "{i},{x},{y}\n"),
        lihang("PatientID,x,y\n", "P{i}7,{x},{y}\n"),
        lihang("who,x,y\n", "person {i},{x},{y}\n"),
        lihang(",x,y\n", "{x},{x},{y}\n"),
        lihang("Unnamed: 0,x,y\n", "{x},{x},{y}\n"),
        lihang(",0,1\n", "{x},{x},{y}\n"),
        lihang("表8.1 训练数据表\n\nx,y\n", "{x},{y}\n"),
        lihang("Homework,\nx,y\n", "{x},{y}\n"),
        lihang("Homework 1\nx y\n", "{x} {y}\n"),
        lihang("My first AdaBoost homework\nx y\n", "{x} {y}\n"),
        lihang("Author,Li\nRows,10\n\nx,y\n", "{x},{y}\n"),
        lihang("Homework\n", "{x},{y}\n"),
        lihang("Roll No,x,y\n", "20{y}{i},{x},{y}\n").replace("20-", "30"),
        lihang("code,x,y\n", "2024A{i},{x},{y}\n"),
        lihang("x,y\n", "{x},{y}\n") + "\nSource: Li, 2012\n",
        lihang("x y\n", "{x} {y}\n") + "注：数据 来自 教材\n",
        lihang("# data\n# x y\n", "{x} {y}\n"),
        lihang("x\ty\n", "{x}\t{y}\n").replace("3\t", "3 ").replace("5\t", "5\t\t"),
        lihang("x,\ty\n", "{x},\t{y}\n"),
        lihang("| x | y |\n|---|--:|\n", "| {x} | {y} |\n"),
        across("序号", range(1, 11)) + across("x", range(10)) + across("y", LABELS),
        "表 8.1\n" + across("x", range(10), " ") + across("y", LABELS, " "),
        across("", range(1, 11), ",") + across("x", range(10), ",") + across("y", LABELS, ","),
        workbook([], [["Title"], [], [None, "x", "y"], *([None, *r] for r in enumerate(LABELS))]),
    ],
    ids=short_id,
)
def test_forms_of_lihangs_table(read, content):
    assert read(content) == LIHANG


@pytest.mark.parametrize(
    "content",
    [
        PEOPLE,
        PEOPLE.partition("\n")[2],
        PEOPLE.replace(",", ";").replace(".", ","),
        PEOPLE.replace(",", ";").replace(".", ",").partition("\n")[2],
        PEOPLE.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        PEOPLE.replace(",", "\t").replace(".", ",").replace("1200", "1\xa0200"),
        PEOPLE.replace(",", " ").replace(".", ","),
        PEOPLE.replace("1200.25", '"1,200.25"').replace("80.5", "8.05E+01"),
        PEOPLE.replace("Yes,70,Yes", " YES ,70,y es").replace("Yes,-3", "Ｙes.,-3"),
        PEOPLE.replace(",", "   ").replace("pain", "chest pain"),
        "pain,Yes,No,Yes,No,Yes\nkg,80.5,1200.25,-3,61,70\nill,Yes,No,No,Yes,Yes\n",
    ],
)
def test_forms_of_a_mixed_table(read, content):
    assert read(content) == PEOPLE_READ


@pytest.mark.parametrize(
    ("encoding", "title", "yes", "no"),
    [
        *((e, "体重", "是", "否") for e in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        ("big5", "體重", "患病", "健康"),
        ("cp1252", "Größe", "café", "thé"),
    ],
)
def test_encodings(save, encoding, title, yes, no):
    text = f"{title},y\n5,{yes}\n3,{no}\n9,{yes}\n"
    table = read_training(save(text.encode(encoding)), Options())
    assert (table.features[0].name, table.y) == (title, [yes, no, yes])


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "编号,色泽,根蒂,密度,好瓜\n1,青绿,蜷缩,0.697,是\n2,乌黑,硬挺,0.774,否\n"),
        ("gbk", "身体,业务,潜力,分类\n0,1,3,-1\n1,3,1,1\n"),
        ("gbk", "胸痛,动脉阻塞,体重,心脏病\n是,是,205,是\n否,是,180,否\n"),
        ("gbk", "作者·年份,类别\n5,正类\n3,负类\n"),
        ("big5", "胸痛,動脈阻塞,體重,心臟病\n是,是,205,是\n否,是,180,否\n"),
    ],
)
def test_ordinary_chinese_tables_are_read_unaided(read, encoding, text):
    assert read(text.encode(encoding)) == read(text)


@pytest.mark.parametrize(
    ("encoding", "yes", "no"), [("gb18030", "是", "否"), ("big5", "通過", "未通過")]
)
def test_a_doubtful_encoding_is_refused_with_its_readings(read, encoding, yes, no):
    content = f"x,y\n5,{yes}\n3,{no}\n9,{yes}\n".encode(encoding)
    with pytest.raises(ValueError, match=f"--encoding {encoding} to read '5,{yes}'"):
        read(content)
    assert read(content, encoding=encoding)[1] == [yes, no, yes]


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
def test_a_tiny_chinese_table_is_never_garbled(read, encoding):
    for title in ("x", "身高", "成本", "收入", "血型"):
        for yes, no in ("是否", "男女", "高低", "有没" if encoding == "gbk" else "有無"):
            try:
                _, y = read(f"{title},y\n5,{yes}\n3,{no}\n9,{yes}\n".encode(encoding))
            except ValueError as error:
                assert "--encoding" in str(error)
            else:
                assert y == [yes, no, yes]


def test_plain_text_is_called_ascii(save):
    assert "ascii text" in read_training(save(PEOPLE), Options()).notes[0]


def test_ranges_are_categories(read):
    ages = ["<=30", "31...40", ">40", "<=30"]
    assert read("age,y\n" + "".join(map("{},{}\n".format, ages, "abab")))[0] == [[a] for a in ages]


def test_a_typeset_apostrophe_makes_no_new_category(read):
    assert read("coast,y\nd'or,a\nd’or,b\nd'or,a\n")[0] == [["d'or"]] * 3


def test_two_long_rows_are_sideways_whatever_the_classes(read):
    assert read("x,1,2,3,4,5\ny,a,b,c,a,b\n") == ([[1], [2], [3], [4], [5]], [*"abcab"])


def test_names_that_do_not_tell_the_rows_apart_are_not_used(save):
    for names, expected in (("ABC", [*"ABC"]), ("ABA", None), ("A C", None)):
        text = "name,x,y\n" + "".join(map("{},{},{}\n".format, names, "517", "aba"))
        assert read_training(save(text), Options()).row_names == expected


def test_the_first_accent_may_come_late(read):
    assert read(("x,y\n" + "1,a\n" * 60_000 + "2,café\n").encode("cp1252"))[1][-1] == "café"


def test_the_notes_say_how_it_was_read(save):
    text = "Title\nid;kg;ill\n1;1,5;Yes\n2;2;yes\n3;4;Yes\n4;3;No\n"
    notes = " ".join(read_training(save(text), Options()).notes)
    for fact in ("4 rows", "semicolons", "header", "from row 2", "decimal commas", "Label: ill"):
        assert fact in notes
    assert "Left out id" in notes
    assert "'yes' as 'Yes'" in notes


def test_a_spelling_does_not_change_which_class_sorts_last(read):
    assert read("x,y\n1,no\n2,no\n3,No\n4,Yes\n")[1] == ["no", "no", "no", "yes"]


def test_x_counts_up_beside_other_features(read):
    assert read(lihang("x1,x2,y\n", "{i},1,{y}\n"))[0] == [[i, 1] for i in range(1, 11)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x\n1\n2\n", "two columns"),
        (bytes(range(256)) * 4, "neither text nor xlsx"),
        (b"PK\3\4 and no more", "damaged"),
        (PEOPLE.replace("61", ""), "row 5, column 'kg': the cell is empty"),
        (PEOPLE.replace("No,61", "\n,61"), "row 6, column 'pain': the cell is empty"),
        (PEOPLE.replace("80.5", "heavy"), "row 2, column 'kg': 'heavy' is not a number"),
        *(
            (PEOPLE.replace("61", bad), "row 5, column 'kg'")
            for bad in ("nan", "1e999", "6_1", "6²")
        ),
        (PEOPLE.replace("No,61", "?,61"), "row 5, column 'pain': '?' marks a missing value"),
        (PEOPLE.replace("No,61", "0,61"), "row 5, column 'pain': '0' is a number among words"),
        (PEOPLE.replace("61", "61,5"), "row 5 has 4 cells"),
        (PEOPLE.replace("No,61", "61"), "row 5 has 2 cells"),
        (PEOPLE.replace("61,Yes", '61,"Yes'), "row 5 has a stray quotation mark"),
        (PEOPLE.replace("kg", "Pain"), "2 columns are named 'pain'"),
        ("x;y\n1,5;a\n2.5;b\n", "row 2, column 'x'"),
        ("x;y\n1.234;a\n2,5;b\n", "row 2, column 'x': '1.234' may hold"),
        ("1,,a\n2,3,b\n4,5,a\n", "row 1, column 2: the cell is empty"),
        ("a,b\n2,3,b\n4,5,a\n", "row 1 fills 2 cells"),
        ("?,a\n2,b\n4,a\n", "row 1, column 1"),
        ("heavy,a\n2,b\n4,a\n7,b\n", "--no-header"),
        (lihang("x,y\n", "{x},{y}\n") + "x,y\n3,1\n", "row 12, column 'x'"),
        (lihang("x,y\n", "{x} kg,{y}\n"), "should be a plain number"),
        (lihang("x,y\n", "2024-01-{i},{y}\n"), "should be a plain number"),
        (lihang("x,price\n", "{y},{x}.5\n"), "not quantities"),
        (lihang("x,y\n", "{x},1\n"), "the same in every row"),
        (lihang("x,y\n", "{x},{y}\n").replace("7,1", "7,11"), "row 9, column 'y': '11' would be"),
        (lihang("id,y\n", "{x},{y}\n"), "--keep 'id'"),
        (workbook([["x", "y"], [1, "a"], [None, "b"], [2, "a"]]), "row 3, column 'x'"),
        ("u,1,7,,4,5\nv,3,1,2,5,4\ny,a,b,a,b,a\n", "row 1 (u), column 4: the cell is empty"),
        ("u,1,7,4,5\nv,3,1,2,5,4\ny,a,b,a,b,a\n", "row 1 fills 5 cells"),
        ("id,x,y\n1,3,1\n2,4,0\n3,1,0\nTotal,8,1\n", "row 5, column 'id': 'Total' sums up"),
        ("序号,x,y\n1,3,1\n2,4,0\n3,1,0\n合计,8,1\n", "row 5, column '序号': '合计' sums up"),
        (CITIES.replace("Nice", "—"), "row 3, column 'city': '—' marks a missing value"),
        ("x,y\n1/2,a\n1/4,b\n3/4,a\n", "should be a plain number"),
        ("x,y\n8:30,a\n12:00,b\n8:30,a\n", "should be a plain number"),
        ("天气,打球\nsky,play\n" + WEATHER, "row 2, column '打球': 'play' is in a row like no"),
        ("Homework,three\nsky,play\n" + WEATHER, "second header"),
        (("sky,play\n" + WEATHER) * 2, "second header"),
        ("Chest Pain y\n5 a\n3 b\n4 a\n", "row 1 fills 3 cells, but the rows below it fill 2"),
        (PEOPLE.replace("61", "inf"), "'inf' is not a finite number"),
        (CITIES.replace("Nice", "inf"), "'inf' should be a plain number"),
        ("x,y\n1,1\n2,-1\n3,-\n4,1\n", "row 4, column 'y': '-' marks a missing value"),
        ("x,y\n1e-400,a\n1,b\n", "'1e-400' is too small for float64"),
        (workbook([["t", "y"], [timedelta(1), "a"], [timedelta(2), "b"]]), "'48:00:00' should be"),
        ("@relation r\n@attribute x real\n", "no @attribute lines with @data"),
        (ARFF + "{0 1, 2 no}\n", "row 13 is in ARFF's sparse form"),
        (ARFF + "x" * 200_000, "row 13 has a huge cell"),
        (ARFF + "1,?,no\n", "row 13, column 'legs': the cell is empty"),
        ("вес,класс\n5,да\n3,нет\n9,да\n".encode("cp1251"), "give its --encoding"),
        ("x,y\n1.2.3,a\n2,b\n3,a\n4,b\n5,1.2.3\n", "'1.2.3' is no finite number"),
        (workbook([]), "it is empty"),
        (workbook([["Read me"], ["first"]], [["x", "y"], [1, "a"]]), "'s1' of 2; --sheet"),
        ("体重,y\n5,是\n3,否\n9,是\n".encode("utf-16-le"), "--encoding"),
    ],
    ids=short_id,
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read(content)


@pytest.mark.parametrize(
    ("content", "hint", "options", "first_row"),
    [
        ("x;y\n1.234;a\n2;b\n", "--decimal", {"decimal": "."}, [1.234]),
        ("x;y\n1.234;a\n2;b\n", "--decimal", {"decimal": ","}, [1234]),
        ("x\ty\n1,234\ta\n2\tb\n", "--decimal", {"decimal": ","}, [1.234]),
        (lihang("day,x,y\n", "{i},{x},{y}\n"), "--ignore", {"ignore": ["Day"]}, [0]),
        (lihang("day,x,y\n", "{i},{x},{y}\n"), "--keep", {"keep": ["day"]}, [1, 0]),
        (lihang("", "{i},{x},{y}\n"), "--ignore 1", {"ignore": ["1"]}, [0]),
        ("who,x,y\nAl,5,a\nBo,3,b\nCy,4,a\nDi,1,b\n", "--ignore", {"ignore": ["who"]}, [5]),
        (numbered("Pt", "12456789"), "row numbers", {"ignore": ["Pt"]}, [5]),
        (numbered("Pt", "31428657"), "row numbers", {"ignore": ["Pt"]}, [5]),
        (lihang("x,Pt,y\n", "{x},10{x},{y}\n"), "row numbers", {"ignore": ["Pt"]}, [0]),
        (numbered("who", "ABCDEFGA"), "may name the rows", {"ignore": ["who"]}, [5]),
        (numbered("Number", "37451296"), "may be a quantity", {"keep": ["Number"]}, [3, 5]),
        (numbered("NO", [12, 85, 60, 74]), "may be a quantity", {"keep": ["NO"]}, [12, 5]),
        ("x\ty\n12.500\ta\n950\tb\n", "--decimal", {"decimal": ","}, [12500]),
        ("x,y,备注\n1,a,\n2,b,hard\n4,a,\n", "--ignore '备注'", {"ignore": ["备注"]}, [1]),
        (lihang("2019,2020\n", "{x},{y}\n"), "--header", {"header": True}, [0]),
        (lihang("5,7\n", "{x},{y}\n"), "--no-header", {"header": False, "categorical": ["2"]}, [5]),
        ("0 1 2 3 4 5\n1 1 -1 -1 1 1\n", "--sideways", {"sideways": True}, [0]),
        (lihang("Table 8 rows\n", "{x} {y}\n"), "--skip 1", {"skip": 1}, [0]),
        ("n,y\n2,a\n5more,b\n2,a\n", "--categorical", {"categorical": ["n"]}, ["2"]),
        (lihang("y,x\n", "{y},{x}\n"), "--label", {"label": "Y"}, [0]),
        ("a,b,c\nd,e,f,g\n" + lihang("", "{x},{y}\n"), "--skip 2", {"skip": 2}, [0]),
        ("x,y\n,a\n2,b\n4,a\n", "--drop-incomplete", {"drop_incomplete": True}, [2]),
        ("1,,a\n2,3,b\n4,5,a\n", "--drop-incomplete", {"drop_incomplete": True}, [2, 3]),
        ("x:y\n1:a\n2:b\n", "--delimiter", {"delimiter": ":"}, [1]),
    ],
)
def test_the_option_that_a_refusal_names_settles_it(read, content, hint, options, first_row):
    with pytest.raises(ValueError, match=hint):
        read(content)
    assert read(content, **options)[0][0] == first_row


def test_a_sheet_is_chosen_by_name(read):
    book = workbook([["x", "y"], [1, "a"], [2, "b"]], [["x", "y"], [1.234, True], [8, False]])
    assert read(book, sheet="s2") == ([[1.234], [8]], ["True", "False"])
    with pytest.raises(ValueError, match="no sheet 's3'"):
        read(book, sheet="s3")


def test_arff(read):
    assert read(ARFF) == ([[1.234, "2"], [5, "4"]], ["yes, very", "no"])


@pytest.mark.parametrize("header", ["colour,fruit\n", ""])
def test_rows_that_share_no_value_are_examples(read, header):
    X, y = read(header + "red,apple\nyellow,banana\ngreen,lime\n" * 2)
    assert (X, y) == ([["red"], ["yellow"], ["green"]] * 2, ["apple", "banana", "lime"] * 2)


@pytest.mark.parametrize("decimal", [",", None])
def test_a_spreadsheets_numbers_are_not_parsed_again(read, decimal):
    rows = [["u", "v", "y"], [1.234, "1,5", 0.125], [2.345, "2,5", 1.125], [1e-7, 3.125, 1.125]]
    X, y = read(workbook(rows), decimal=decimal)
    assert (X, y) == ([[1.234, 1.5], [2.345, 2.5], [1e-7, 3.125]], [0.125, 1.125, 1.125])


@pytest.mark.parametrize(
    ("one", "other"),
    [(2**53, 2**53 + 1), ("0.1", "0.10000000000000000001"), ("4e-324", "5e-324")],
)
@pytest.mark.parametrize("form", ["x,y\n{},a\n{},b\n", "x,y\n5,{}\n3,{}\n"])
def test_numbers_that_float64_would_merge_are_refused(read, form, one, other):
    with pytest.raises(ValueError, match=f"row 3, .*'{other}' differs from '{one}' .row 2"):
        read(form.format(one, other))


def test_long_numbers_that_stay_apart_are_read(read):
    big = 2**53
    text = f"x,y\n{big},{2**63 + 1}\n{big}.0,1\n{big + 2},1\n0e99999999999999999999,1\n0,1\n"
    assert read(text) == ([[big], [big], [big + 2], [0], [0]], [2**63 + 1, 1, 1, 1, 1])


@pytest.mark.parametrize("mark", ["", "?", "NA", "nan", "-", ".", "#DIV/0!", "#N/A"])
def test_incomplete_rows_are_dropped_and_the_rest_keep_their_numbers(save, mark):
    text = "u,v,note,y\n1,p,,a\n_,p,,b\n3,q,ok,b\n4,_,,a\n5,q,,_\n9,p,,a\n".replace("_", mark)
    with pytest.raises(ValueError, match="--drop-incomplete leaves out the 3 incomplete rows"):
        read_training(save(text), Options(ignore=["note"]))
    table = read_training(save(text), Options(ignore=["note"], drop_incomplete=True))
    assert (table.X.tolist(), table.y) == ([[1, "p"], [3, "q"], [9, "p"]], ["a", "b", "a"])
    assert table.row_names == ["1", "3", "6"]
    assert "Left out 3 of 6 rows for missing values in u, v, y." in table.notes


def test_a_table_with_no_complete_row_is_refused(read):
    with pytest.raises(ValueError, match=r"no row is complete.* in v"):
        read("u,v,y\n1,?,a\n2,?,b\n?,3,a\n", drop_incomplete=True)


def test_incomplete_rows_of_a_second_table_are_dropped(save):
    options = Options(drop_incomplete=True)
    first = read_training(save(PEOPLE), options)
    unseen = read_unseen(save("name,pain,kg\nAl,?,2\nBo,No,3\n", "new"), options, first)
    assert (unseen.X.tolist(), unseen.row_names) == ([["No", 3]], ["Bo"])


def test_weights_are_exact_and_are_no_feature_or_label(save):
    table = read_training(save("x;y;w\n5;a;0,1\n3;b;1/6\n9;a;2\n1;b;0\n"), Options(weights="W"))
    assert (table.X.tolist(), table.y) == ([[5], [3], [9], [1]], [*"abab"])
    assert table.weights == [Fraction(1, 10), Fraction(1, 6), 2, 0]


@pytest.mark.parametrize(
    ("weight", "label", "message"),
    [
        ("-1/2", None, "row 3, column 'w': '-1/2' is negative"),
        ("1/0", None, "'1/0' is no weight"),
        ("0", None, "are all 0"),
        ("1", "w", "both the label and the weights"),
    ],
)
def test_bad_weights_are_refused(read, weight, label, message):
    with pytest.raises(ValueError, match=message):
        read(f"x,y,w\n5,a,0\n3,b,{weight}\n9,a,0\n", weights="w", label=label)


def test_values_and_labels_are_read_as_the_table_spells_them(save):
    table = read_training(save("id;kg;pain;y\n1;1,5;Yes;+\n2;2;No;-\n"), Options())
    assert [table.find_feature(name) for name in ("KG", "3")] == [0, 1]
    assert [table.read_value(0, text) for text in ("2,5", "2.5", "２．５")] == [2.5] * 3
    assert table.read_value(1, " YES") == "Yes"
    assert [table.read_label(text) for text in ("+", "+1", "1,0", "−")] == [1, 1, 1, -1]
    words = read_training(save(PEOPLE), Options())
    assert words.read_label("no") == "No"
    for call, message in [
        (lambda: table.find_feature("y"), "no feature 'y', only kg, pain"),
        (lambda: table.read_value(0, "heavy"), "not a number"),
        (lambda: table.read_value(0, "1.234"), "decimal mark or thousands"),
        (lambda: table.read_value(1, "Maybe"), "no 'Maybe', only No, Yes"),
        (lambda: table.read_label("0"), "no class '0', only -1, 1"),
        (lambda: words.read_label("1"), "no class '1', only No, Yes"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def column_of(cells):
    """A table with these cells under the title "c", beside a plain feature and a label."""
    rows = (f"{cell},{i * i % 7},{'ab'[i % 2]}\n" for i, cell in enumerate(cells))
    return "c,x,y\n" + "".join(rows)


def words(distinct, n):
    return [f"w{min(i, distinct - 1)}w" for i in range(n)]


@pytest.mark.parametrize(
    ("cells", "outcome"),
    [
        (words(3, 3), "feature"),  # ROWS_TO_SUSPECT
        (words(4, 4), "asks"),
        (words(7, 7), "asks"),  # ROWS_TO_BE_SURE
        (words(8, 8), "left out"),
        (words(18, 20), "asks"),  # SURELY_NAMES
        (words(19, 20), "left out"),
        (words(14, 20), "feature"),  # PERHAPS_NAMES
        (words(15, 20), "asks"),
        (words(6, 8), "feature"),  # USUAL_CATEGORIES
        (words(7, 8), "asks"),
        ([*words(6, 6), "1a", "b2"], "left out"),  # MOSTLY_WORDS: "1a" looks like a quantity
        ([*words(6, 6), "1a", "2b"], "feature"),
        ([1, 2, 3, 4, 5, 6, 7, 12], "asks"),  # THINNED_OUT
        ([1, 2, 3, 4, 5, 6, 7, 13], "feature"),
    ],
)
def test_either_side_of_the_thresholds_for_row_names(read, cells, outcome):
    if outcome == "asks":
        with pytest.raises(ValueError, match="give --ignore 'c' or --keep 'c'"):
            read(column_of(cells))
    else:
        X, _ = read(column_of(cells))
        assert len(X[0]) == {"feature": 2, "left out": 1}[outcome]


@pytest.mark.parametrize(
    ("classes", "no_classes"),
    [
        ([*range(30)] * 2, [*range(31)] * 2),  # MAX_NUMBERED_CLASSES
        ("abc", "abcd"),  # USUAL_CLASSES
        ("aaabbc", "aaabbbc"),  # ESTABLISHED
    ],
)
def test_either_side_of_the_thresholds_for_labels(read, classes, no_classes):
    def table(labels):
        return "x,label\n" + "".join(f"{i * i % 7},{label}\n" for i, label in enumerate(labels))

    assert read(table(classes))[1] == list(classes)
    with pytest.raises(ValueError, match="--categorical 'label'"):
        read(table(no_classes))


def test_an_unknown_column_is_refused_with_the_first_few_names(read):
    text = across("a", "bcdefghijklmy", ",") + across("1", [5] * 13, ",")
    with pytest.raises(ValueError, match=r"no column 'z', only a, b, .* l and 2 more"):
        read(text, label="z")


def test_a_file_that_cannot_be_read_is_named(read, tmp_path):
    with pytest.raises(OSError, match=r"cannot read .*absent"):
        read_training(tmp_path / "absent", Options())
    with pytest.raises(ValueError, match="cannot be read as ascii"):
        read("x,y\n1,é\n2,a\n", encoding="ascii")


@pytest.mark.parametrize(
    ("first", "content", "expected"),
    [
        (PEOPLE, "KG;note;Pain\n2,5;;YES\n", ([["Yes", 2.5]], None)),
        (PEOPLE, "ill,kg,pain\nno,2,No\n", ([["No", 2]], ["No"])),
        (PEOPLE, "pain,kg,ill\nNo,2,?\nNo,3,\n", ([["No", 2], ["No", 3]], None)),
        (PEOPLE, "No,2\n", ([["No", 2]], None)),
        (PEOPLE, "No,2,Yes\n", ([["No", 2]], ["Yes"])),
        (CITIES, "city,kg\nOslo,3\n", ([["Oslo", 3]], None)),
        (lihang("x,y\n", "{x},{y}\n"), "x\n2.5\n7\n", ([[2.5], [7]], None)),
        (lihang("x,y\n", "{x},{y}\n"), "2.5\n7\n", ([[2.5], [7]], None)),
        (lihang("x,y\n", "{x},{y}\n"), "x 2.5 7\n", ([[2.5], [7]], None)),
        (lihang("x,y\n", "{x},{y}\n"), "x\n2,1\n7,0\n", ([[2.1], [7]], None)),
        (lihang("body mass,y\n", "{x},{y}\n"), "body mass\n2\n7\n", ([[2], [7]], None)),
        (lihang("", "{x},{y}\n"), "3,1.0\n4,-1\n", ([[3], [4]], [1, -1])),
    ],
)
def test_a_second_table(second, first, content, expected):
    assert second(first, content) == expected


@pytest.mark.parametrize(
    ("first", "content", "message"),
    [
        (PEOPLE, "pain,pounds\nNo,2\n", "no column 'kg'"),
        (PEOPLE, "pain,kg\nMaybe,2\n", "row 2, column 'pain': 'Maybe' is no category"),
        (PEOPLE, "pain,kg,ill\nNo,2,Dead\n", "row 2, column 'ill': 'Dead' is no class"),
        (PEOPLE, "pain,kg\nNo,2\nNo,heavy\n", "row 3, column 'kg'"),
        ("u,v,w,y\n" + "a,b,c,p\nd,e,f,q\ng,h,i,p\n" * 2, "u,v,ww\na,b,c\n", "no column 'w'"),
        (lihang("id,x,y\n", "{i},{x},{y}\n"), "1,1\n", "cannot be matched"),
    ],
)
def test_a_second_table_is_refused(second, first, content, message):
    with pytest.raises(ValueError, match=message):
        second(first, content)


@pytest.mark.parametrize(
    "limit", ["files.MAX_BYTES", "files.MAX_ROWS", "files.MAX_COLUMNS", "delimited.MAX_CELLS"]
)
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(f"adaboost_reference.tables.{limit}", 2)
    with pytest.raises(ValueError, match=r"more than 2 \w+, which is the limit"):
        read(PEOPLE)


def test_a_small_workbook_that_would_fill_the_memory_is_refused(read):
    with pytest.raises(ValueError, match="limit"):
        read(workbook([["x", "y"]], corner="XFD1048576"))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 30_000}</t></si></sst>")
        archive.writestr("xl/worksheets/1.xml", "<sheetData>" + '<c t="s"><v>0</v></c>' * 10_000)
    with pytest.raises(ValueError, match="limit"):
        read(file.getvalue())


PIECES = [*',,,;\t |\n\n\r"，.-+?\0\ufeff012７ax是', "1,5", "1.234", "e9", "id", "nan", "---", "²"]
PIECES += ["# ", "Note:", "1/2", "..", "12.500", "total"]
CELLS = ["0", "1", "2", "3", "-1", "1.5", "a", "A", "b", "x", "y", "id", "", " ", "?", "+", "."]
CELLS += ["no", "total", "Note:", "-", "5kg"]
malformed = st.one_of(
    st.binary(max_size=40),
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.integers(1, 7).flatmap(
        lambda width: st.lists(
            st.lists(st.sampled_from(CELLS), min_size=width, max_size=width).map(",".join),
            max_size=10,
        ).map("\n".join)
    ),
)
OURS = (
    r".*(table\.csv|new): "
    r"(it |its |no row |row \d|column |the label|no column|\d+ columns|two of|.* may be )"
)
maybe = st.sampled_from([None, None, True, False])


@seeded
@given(malformed, maybe, maybe)
def test_any_file_is_refused_in_our_words_or_can_be_boosted(read, content, header, sideways):
    try:
        X, y = read(content, header=header, sideways=sideways)
    except ValueError as error:
        assert re.match(OURS, str(error))
    else:
        assert len(boost(X, y, 1).predict(X)) == len(y)


@seeded
@given(st.sampled_from([PEOPLE, CITIES, "1,a\n2,b\n"]), malformed)
def test_any_second_file_is_refused_in_our_words_or_can_be_predicted(read, second, first, content):
    try:
        X, _ = second(first, content)
    except ValueError as error:
        assert re.match(OURS, str(error))
    else:
        assert len(boost(*read(first), 1).predict(X)) == len(X)


@seeded
@given(st.data())
def test_a_damaged_workbook_is_refused_in_our_words(read, data):
    book = bytearray(BOOK)
    book[data.draw(st.integers(4, len(book) - 1))] ^= data.draw(st.integers(1, 255))
    try:
        assert read(book) == ([[1], [2]], ["a", "b"])
    except ValueError as error:
        assert re.match(OURS, str(error))
