"""What a column's header says: a role, a unit, a day or an occasion.

English, Chinese, Spanish, Portuguese, French, Norwegian and German.
The patterns match a header's `plain` form.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from analysis.tables.dates import date_within
from analysis.tables.layout import LEVELS

GRAMS = {"g": 1, "kg": 1000, "mg": 0.001, "lb": 453.59237, "oz": 28.349523125, "jin": 500}
MILLIMETRES = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4}
_SPELLINGS = {
    "g": "g gr gm gms grs gram grams gramos gramas grammes gramm 克 公克 г",
    "kg": "kg kgs kilo kilos kilogram kilograms 千克 公斤 кг",
    "mg": "mg milligrams 毫克",
    "lb": "lb lbs pound pounds 磅",
    "oz": "oz ounces",
    "jin": "斤 市斤",
    "mm": "mm millimetres millimeters milimetros 毫米 мм",
    "cm": "cm centimetres centimeters centimetros 厘米 公分 см",
    "m": "m",
    "in": "in inch inches",
}
UNIT_OF = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_UNIT = re.compile(
    r"(?:[\W_]+(?:in[\W_]+)?|(?<=[^\x00-\x7f])|(?<=weight)|(?<=mass)|(?<=length)|(?<=wt))"
    rf"({'|'.join(sorted(UNIT_OF, key=len, reverse=True))})(?:/尾)?[\W_]*$"
)
_OCCASION = re.compile(
    r"(?<![a-z])(?:at[ _.])?(?:ini[tc]ial|final|start|end|first|second|third|last|harvest|tag(?:ging|ged)?|stocking"
    r"|before|after|pre|post|slaughter|slutt|release|(?:re)?capture|(?:day|week|month|time|[dt])[ _.]?\d+"
    r"|\d+[ _.]?(?:dp[hf]|d|days?|weeks?|months?))(?![a-z])"
    r"|[实试]验[前后]|初始?|[终期]?末|最终|收获时?|标记时?|第.{1,2}次"
    r"|\d+(?:[日月周]龄|月(?:\d+日)?|天)|[ _.]?\(?\d{1,3}\)?$",
    re.IGNORECASE,
)
_OF = "(?:of|de|del|do|da|du)?"
_NUMBER = "(?:id|no|nr|n|num|number|numero|nummer|code|codigo|name|[编番]?号|编码|号码|名称?)"
_ANIMAL = (
    "(?:fish|specimen|spec|sample|animal|individual|indiv|ind|progeny|offspring|unique|larvae?|individuo?|individ"
    "|ejemplar|exemplar|especimen|muestra|amostra|pez|peixe|poisson|fisk|fisch|亲?鱼体?|个体|样[本品]|标本)"
)
_WEIGHT = (
    "(?:mass|w(?:ei|ie)g(?:ht|th)|wt|wgt|wght|peso|poids|gewicht|vekt|vikt|berat|bobot|masse|massa|masa|[质重]量|重)"
)
_WHOLE = (
    "(?:measured|body|fish|wet|live|total|tot|whole|round|rd|fresh|individual|ind|specimen|corporal|tubuh|ikan|vivo|humedo|umido"
    "|fresco|entero|totale|frais|vif|rund|kropps|fiske|korper|称|鱼|个?体|湿|全|总|鲜|活|单尾|尾)"
)
_DATE = "(?:date|datetime|fecha|data|datum|dato|日期|时间)"
_WEIGHING = "(?:measur|weigh|medic|mesur|pes[ae]|biometri|veie|测|称)"
_CATCHING = (
    "(?:sampl|captur|catch|caught|collect|survey|obs|record|harvest|event|process|muestr|amostr|colet|peche|fangst"
    "|采|取样|捕|调查)"
)
_LENGTH = (
    "(?:len|length|lenght|ln?gth|longitud|largo|talla|comprimento|comp|longueur|taille|lengde|langd|lange|lengte"
    "|panjang)"
)
# By the letters that a condition factor's name gets.
_LENGTHS = {
    "SL": "(?:standard|std|body|corps|corporal|estandar|padrao|patron)",
    "FL": "(?:fork|fk|furcal|horquilla|fourche|gaffel)",
    "TL": "(?:total|tot|totale)",
    "L": "(?:fish|fiske)?",
}
_SHORT_LENGTHS = {
    "SL": "[sb]l|l[sep]|cp|(?:标准)?体长|标准长",
    "FL": "fl|l[fh]|cf|叉长",
    "TL": "tl|lt|ct|全长",
    "L": "l|长度",
}


def _dated(word: str) -> str:
    return f"{_DATE}{_OF}{word}\\D*|{word}\\D*(?:{_DATE}|day|time|日)"


def _numbered(words: str) -> str:
    return f"(?:{words}){_NUMBER}?|{_NUMBER}{_OF}(?:{words})"


# Of several columns with one role, the one that matches the earliest pattern takes it.
_PATTERNS = {
    "id": (
        f"id|{_ANIMAL}{_NUMBER}|(?:id|no?|nr|numero|codigo)(?:del?|d[ou])?{_ANIMAL}|编号|idno|idnumber|idcode|codigo",
        f"{_ANIMAL}|identifier|identifiant|identificacao|identificacion|个体名|号码",
    ),
    "photo": (_numbered("photo|foto|image|img|picture|pic|file|照片|图片|图像|文件"),),
    "tag": (
        _numbered("pit|pittag|pitmerke|rfid|eid|chip|microchip|transponder|芯片|电子标[签记]|pit标[签记]|pit芯片"),
        _numbered("(?:floy|anchor|fish)?tag|marca|marque|merke|标签|标记|标志"),
    ),
    "group": (
        _numbered("group|grp|grupo|groupe|gruppe|组别?|分组|群组|[实试]验组|处理组"),
        _numbered("strain|line|population|pop|stock|poblacion|populacao|linhagem|souche|stamme|群体|品系|种群"),
        "treatment|treat|trt|tratamiento|tratamento|traitement|behandling|处理",
    ),
    "family": (_numbered("(?:fullsib)?family|fam|familia|famille|familie|(?:全同胞)?家系"),),
    "tank": (
        _numbered(
            "(?:rearing|holding|culture|treatment|experimental)?tank|pond|cage|(?:net)?pen|raceway|aquarium|tanque|estanque|jaula|viveiro|a[cq]uario|bassin"
            "|bac|kar|merd|becken|(?:养殖|水泥|鱼)?池塘?|塘|网箱|水槽|缸|桶"
        ),
    ),
    "sex": (
        "(?:sex|gender|sexo|sexe|kjønn|kjonn|geschlecht|性别|雌雄)(?:mfu?|fmu?|code|(?:\\d?(?:[mf]|(?:fe)?male|[雌雄公母]性?)\\d?){2})?",
    ),
    "note": (
        "notes?|comments?|remarks?|notas?|observaciones|observac(?:ao|oes)|commentaires?|remarques?|merknad(?:er)?"
        "|kommentar|bemerkung(?:en)?|备注|说明",
    ),
    "measurement_note": ("measurementnote",),
    "sire": (
        _numbered("sire|father|maleparent|padre|pai|pere|far|vater|父本?|父亲|雄性?亲[本鱼]") + "|sire(?:tag|pit)",
    ),
    "dam": (
        _numbered("dam|mother|femaleparent|madre|mae|mere|mor|mutter|母本?|母亲|雌性?亲[本鱼]") + "|dam(?:tag|pit)",
    ),
    "hatch_date": (
        f"{_DATE}?{_OF}(?:hatch(?:ed|ing)?|birth|born|eclosion|eclosao|nas?cimi?ento|naissance|klekke"
        f"|孵化|出生|出膜|出苗)(?:{_DATE}|day|on|日)?|dob",
    ),
    "status": ("status|fate|状态|存活状[态况]",),
    "status_date": ("statusdate",),
    "date": (
        f"takenat|{_DATE}|measuredon",
        _dated(_WEIGHING) + f"|{_DATE}(?:time|ymd|dmy|mdy|[dmy]{{6,8}})",
        _dated(_CATCHING) + "|day|time|timestamp|(?:measured|weighed|sampled|captured|caught|collected)(?:on|at)?",
    ),
    "year": ("year|yr|ano|annee|ar|jahr|年份?",),
    "month": ("month|mon|mes|mois|maned|monat|月份?",),
    "day": ("day|dia|jour|dag|日",),
    "operator": ("operator|measuredby|recorder|technician|observer|测量[人员]|记录[人员]|操作[人员]",),
    "mass": (f"{_WHOLE}*{_WEIGHT}{_OF}{_WHOLE}*(?:b[mw]|pt)?|b[mw]t?", "t?w|ww|grams?|kg"),
    "row_number": ("no?|nr|num|number|numero|index|serial(?:no|nr|number)?|序号|code|name|label",),
    "count": (f"count|quantity|(?:no?|number){_OF}fish|fishcount|antall|cantidad|quantidade|effectif|尾数|数量",),
    **{
        kind: (
            f"{word}{_LENGTH}(?:[tfsb]l)?|{_LENGTH}(?:de|du|ala)?{word}(?:[a-z]l|[lc][a-z])?|{_SHORT_LENGTHS[kind]}",
        )
        for kind, word in _LENGTHS.items()
    },
}
_COMPILED = {role: [re.compile(one) for one in patterns] for role, patterns in _PATTERNS.items()}
# A part of the fish, a change, or a figure for many fish.
_NOT_THE_FISH = re.compile(
    r"gonad|liver|gut|viscer|fillet|carcass|ovar|testi|stomach|otolith|heart|egg|feed|dry|mean|average|avg|sire|dam\b"
    r"|parent|dressed|gain|biomas|catch|[hf]igado|seco|medio|foie|moyen|sløyd|lever|snitt|predict|\blog|\bln"
    r"|性腺|肝|内脏|胴|卵|精巢|胃|耳石|饲料|投[喂饵]|空壳|净|干重|增重|均|[父母]本"
)
_ANY_WEIGHT = re.compile(f"{_WEIGHT}|^pt$")
_SIZE = re.compile(f"(?:{_WEIGHT}|{_LENGTH}|[tfsb]l|bw)$")
_UNIT_WITHIN = re.compile(r"[ _.(\[]+([km]?g|[cm]m)[ _.)\]]+(?!per)")  # as in "weight (kg) whole"
_PART_OF_A_DATE = re.compile(
    r"(\d{1,2}[ -]?)?(jan|feb|ma[ry]|apr|ju[nl]|aug|sept?|oct|nov|dec)(r?uary|ch|il|e|y|ust|[eo]m?ber)?([ -]?\d{1,4})?"
    r"|\d{1,2}\.\d{1,2}|\d{4}[-.]\d{1,2}",
    re.IGNORECASE,
)
_SIMPLIFIED = str.maketrans(
    "編號碼體長別備註測間組係標籤記魚樣質個親狀態員網總濕稱採數",
    "编号码体长别备注测间组系标签记鱼样质个亲状态员网总湿称采数",
)
TANK = re.compile(r"tank|pond|cage|池|网箱|塘|缸", re.IGNORECASE)  # these two are for a sheet's name or a title
FAMILY = re.compile(r"family|家系", re.IGNORECASE)
OF_AN_OCCASION = 3  # added to the rank of a header such as "final weight"


class Header(NamedTuple):
    name: str  # without the day or the occasion
    unit: str
    date_text: str
    occasion: str  # such as "harvest" or "2", which may pair the column with a column of dates
    ranks: dict[str, int]  # by the roles that it names: 0 is the surest
    about_weight: bool

    @property
    def is_timed(self) -> bool:
        """Whether it is of one day or occasion among several, as "final weight" is."""
        return bool(self.date_text) or min(self.ranks.values(), default=0) >= OF_AN_OCCASION

    @property
    def length(self) -> str:
        """Which length of the whole fish it names: SL, FL, TL, L if it does not say, or else empty."""
        return next((kind for kind in _LENGTHS if kind in self.ranks), "")


def plain(text: str) -> str:
    """Without case, accents, spaces or punctuation, and in simplified characters."""
    return re.sub(r"[^\w%]|_", "", unicodedata.normalize("NFKD", text).casefold()).translate(_SIMPLIFIED)


def mentions_a_fish(header: str) -> bool:
    return bool(re.search("fish|specimen|individu|animal|鱼|个体", plain(header)))


def is_of_another_thing(text: str) -> bool:
    """Whether it is about an organ, feed, a parent or many fish."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return bool(_NOT_THE_FISH.search(bare.translate(_SIMPLIFIED)))


@lru_cache(32768)
def read_header(header: str) -> Header:
    header = header.rpartition(" > ")[2]  # a form's export puts the section before the question
    date_text = date_within(header)
    name = _tidy(header.replace(date_text, " ")) if date_text else header
    if date_text and date_text in header.rpartition(LEVELS)[0]:  # the upper name only tells the day
        name = header.rpartition(LEVELS)[2] if not _NOT_THE_FISH.search(name.casefold()) else name
    upper, _, lower = name.rpartition(LEVELS)
    if upper and (joined := read_header(f"{upper} {lower}")).ranks and not joined.is_timed and not date_text:
        return joined  # one name on two rows, such as Fork above length
    lower = unicodedata.normalize("NFKC", lower)
    repeat = re.search(r" \(\d+\)$", lower)
    words, unit = _without_unit(lower.removesuffix(repeat[0]) if repeat else lower)
    ranks, occasion = _ranks(words, unit), plain(upper) + (plain(repeat[0]) if repeat else "")
    if not ranks and (named := _OCCASION.search(words := _spaced(words))):
        rest, unit = (words.replace(named[0], " "), unit) if unit else _without_unit(words.replace(named[0], " "))
        of_a_day = ("mass", "date", *_LENGTHS)
        ranks = {role: rank + OF_AN_OCCASION for role, rank in _ranks(rest, unit).items() if role in of_a_day}
        occasion += re.sub("^at|(?<=tag)g.*", "", plain(named[0]))
        lower = _tidy(rest) + (f" ({unit})" if unit else "")
    elif not ranks and upper:  # the role above, and a unit, a day or another language below
        above, above_unit = _without_unit(unicodedata.normalize("NFKC", upper))
        if not plain(words) or plain(words) in UNIT_OF:
            ranks, unit, occasion = _ranks(above, unit), above_unit or unit or UNIT_OF.get(plain(words), ""), ""
    elif ranks.keys() == {"date"} and (named := _OCCASION.search(_spaced(words))):
        occasion += plain(named[0])  # a harvest date may belong to a harvest weight
    elif names_occasion(upper):
        ranks = {role: rank + OF_AN_OCCASION for role, rank in ranks.items()}
    other_thing = bool(_NOT_THE_FISH.search(upper.casefold()))
    about_weight = bool(_ANY_WEIGHT.search(plain(name)) or unit in GRAMS) and not is_of_another_thing(name)
    if date_text and not plain(name):
        about_weight = True
    short = name if date_text else lower.removesuffix(repeat[0]) if repeat else lower
    return Header(short, unit, date_text, occasion, {} if other_thing else ranks, about_weight)


def names_occasion(text: str) -> bool:
    """Whether a sheet's name is a time of measuring, such as Day 30, May or 第二次, and not a place or a group."""
    text = unicodedata.normalize("NFKC", text).strip()
    named = _OCCASION.search(text)
    return bool(_PART_OF_A_DATE.fullmatch(text) or (named and not re.fullmatch(r"t?[\W\d_]+|tag", named[0].lower())))


def _ranks(words: str, unit: str) -> dict[str, int]:
    # A header may be in two languages, or give its short form in brackets: 体重 Weight, Body weight (BW).
    parts = re.findall(r"[\x00-\x7f]+|[^\x00-\x7f]+", words)
    forms = [plain(words.replace("#", "no"))]
    if len(parts) == 2 and all(len(plain(part)) > 1 for part in parts):
        forms += [plain(part) for part in parts if not part.isascii()]
    if (bracketed := re.fullmatch(r"(.+?)\s*\(([A-Za-z/♀♂雌雄 -]{1,3}|[ymdYMD/.-]{6,10})\)", words)) is not None:
        forms.append(plain(bracketed[1]))
    ranks: dict[str, int] = {}
    for role, patterns in _COMPILED.items():
        matching = [rank for rank, pattern in enumerate(patterns) if any(map(pattern.fullmatch, forms))]
        if matching and not (role == "mass" and unit in MILLIMETRES) and not (role in _LENGTHS and unit in GRAMS):
            ranks[role] = matching[0]
    return ranks


def _without_unit(text: str) -> tuple[str, str]:
    spaced = _spaced(text)
    if (found := _UNIT.search(spaced.lower())) and found.start():
        return spaced[: found.start()], UNIT_OF[found[1]]
    if (found := _UNIT_WITHIN.search(spaced.lower())) and _SIZE.search(plain(spaced[: found.start()])):
        return f"{spaced[: found.start()]} {spaced[found.end() :]}", found[1]
    return text, "kg" if plain(text) == "kg" else ""


def _spaced(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.strip())


def _tidy(text: str) -> str:
    return re.sub(r"[(（\[]\s*[)）\]]|\b(on|at)\s*$", "", " ".join(text.split())).strip(" _-.:,/")
