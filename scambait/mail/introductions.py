"""The lines with which mail clients introduce another mail: pasted headers, rules, "X wrote:"."""

import re
from dataclasses import dataclass

from scambait.mail.addresses import IN_TEXT

_LABELS = {
    "from": "from|de|de la|da|von|van|fra|från|od|lähettäjä|šalje|feladó|kimden|gönderen|mittente"
    "|afzender|avsändare|afsender|avsender|remitente|remetente|absender|expéditeur|відправник"
    "|nadawca|expeditorul|dari|от|от кого|отправитель|від|від кого|από|送信元|差出人|发件人|寄件者"
    "|보낸 사람",
    "reply-to": "reply-to|reply to|antwort an|répondre à|responder a|responder para|rispondi a"
    "|antwoord aan|svar til|svara till|odpowiedź do",
    "to": "to|a|à|an|aan|til|till|para|pour|do|komu|pre|prima|vastaanottaja|címzett|kime|către"
    "|destinatarul|adresat|кому|送信先|宛先|收件人|받는 사람",
    "cc": "cc|bcc|dw|kopie|kopie (cc)|kopia|kópia|kopi|kopio|copie à|másolat|bilgi|копия|копія"
    "|抄送",
    "date": "date|sent|datum|dátum|data|dată|dato|fecha|tarih|päiväys|päivämäärä|gesendet|envoyé"
    "|envoyé le|enviado|enviado el|enviada|enviada em|inviato|verzonden|sendt|skickat|wysłano"
    "|lähetetty|odesláno|odoslané|elküldve|trimis|gönderilen|message du|дата|отправлено"
    "|надіслано|日付|送信日時|发送时间|日期|보낸 날짜",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|emne|ämne|aihe|temat"
    "|předmět|predmet|naslov|tárgy|konu|subiect|subiectul|тема|件名|主题|제목",
}
_FIELD_OF = {label: name for name, labels in _LABELS.items() for label in labels.split("|")}
_FIELD = re.compile(r"\*?([^:：*]{1,20})[:：]\*?(.*)")
_RUN_ON_LABEL = re.compile(
    "(?=(?:{}) ?:)".format(
        "|".join(re.escape(label.capitalize()) for label in _FIELD_OF if len(label) > 1)
    )
    + "|(?=CC ?:)|(?<=>)(?=[AÀ] ?:)"
)
_ANOTHER_MAIL = (
    r"forward|original|origine|ursprüngliche|weitergeleitet|transféré|transmis|réexpédié|reenviad"
    r"|encaminhad|inoltrat|doorgestuurd|oorspronkelijk|videresend|vidarebefordra|oprindelig"
    r"|opprinnelig|ursprungligt|välitetty|edelleenlähetetty|alkuperäinen|przekazan|oryginalna"
    r"|přeposlan|preposlan|původní|továbbított|redirecționat|proslijeđen|iletilen|пересыла|переслан|перенаправлен|letilmiş"
    r"|исходное|転送|原始邮件|转发"
)
_RULE = re.compile(rf"[-_=]{{2,40}} ?[^-_=]{{0,30}}(?:{_ANOTHER_MAIL}).{{0,90}}?[-_=]{{2}}", re.I)
_ANNOUNCEMENT = re.compile(
    r"(?:begin |start of )?(?:forwarded|original) (?:message|e-?mail)(?: follows)? ?:"
    r"|(?:anfang der|début du|inicio del|início da|inizio|begin) .{0,12}"
    rf"(?:{_ANOTHER_MAIL}).{{0,20}}:",
    re.IGNORECASE,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev"
    r"|kirjoitti|napsal|napísal|napisał|pisze|írta|yazdı|a scris|menulis|написал|написав|пишет)"
    r"|写道|작성",
    re.IGNORECASE,
)
TIME = re.compile(r"\b\d{1,2}[:.]\d\d(?!\d)")
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\b\d{1,2}[/.-]\d{1,2}[/.-]\d\d\b")
_OPENS_ATTRIBUTION = re.compile(
    r"-* ?(?:(?:On|At|Am|Le|El|Em|Il|Op|Den|Dne|Dnia|W dniu|In data|In a message)\b"
    r"|\d|\w{2,9}[.,] )"
)
_MAX_LINE_CHARS = 400
_MAX_BLOCK_LINES = 40


@dataclass(frozen=True)
class Pasted:
    """Headers pasted into a body; `end` is the index of the line after them."""

    fields: dict[str, str]
    end: int


def split_lines(text: str) -> list[str]:
    """Lines, with the headers that Yahoo runs together after its rule set apart."""
    lines: list[str] = []
    for line in text.split("\n"):
        rule = _RULE.match(line.strip()[:_MAX_LINE_CHARS])
        rest = line.strip()[rule.end() :].lstrip("-_= ") if rule else ""
        if rule and _field(rest):
            lines += [rule[0], *filter(None, _RUN_ON_LABEL.split(rest, maxsplit=8))]
        else:
            lines.append(line)
    return lines


def announces(line: str) -> bool:
    """Whether a line says that another mail follows."""
    line = line.strip()[:_MAX_LINE_CHARS]
    return bool(_RULE.match(line) or _ANNOUNCEMENT.fullmatch(line))


def pasted_headers(lines: list[str], start: int) -> Pasted | None:
    if not _field(lines[start]):
        return None
    found: dict[str, str] = {}
    last, end = "", start
    for index in range(start, min(len(lines), start + _MAX_BLOCK_LINES)):
        line = lines[index].strip()
        if field := _field(line):
            if field[0] in found:
                break
            last, found[field[0]], end = field[0], field[1], index + 1
        elif line and index == end and _continues(lines, index):
            found[last], end = f"{found[last]} {line}".strip(), index + 1
        elif line:
            break
    return Pasted(found, end) if "from" in found and len(found) > 1 else None


def attribution(lines: list[str], start: int) -> int:
    """How many lines "On Monday, X wrote:" takes up from here; 0 if it is not there."""
    first = lines[start].strip()
    if not first or len(first) > _MAX_LINE_CHARS:
        return 0
    if _is_attribution(first):
        return 1
    if _OPENS_ATTRIBUTION.match(first) and _DATE.search(first):
        for count in (2, 3):
            wrapped = [line.strip() for line in lines[start : start + count]]
            if not wrapped[-1] or _is_attribution(wrapped[-1], whole=True):
                break
            if _is_attribution(" ".join(wrapped)):
                return count
    return 0


def says_wrote(line: str) -> bool:
    """A bare "X wrote:", which counts only above lines that are marked as quoted."""
    return len(line) < 120 and line.rstrip().endswith(":") and bool(_WROTE.search(line))


def _is_attribution(line: str, whole: bool = False) -> bool:
    if len(line) > _MAX_LINE_CHARS or not line.rstrip("- ").endswith((":", "：", "wrote")):
        return False
    if whole and not _OPENS_ATTRIBUTION.match(line):
        return False
    dated, timed, addressed = (bool(sign.search(line)) for sign in (_DATE, TIME, IN_TEXT))
    if _WROTE.search(line):
        return addressed or (dated and (timed or bool(_OPENS_ATTRIBUTION.match(line))))
    return dated and timed and addressed and line.replace(" ", "").endswith(">:")


def _field(line: str) -> tuple[str, str] | None:
    match = _FIELD.match(line.strip())
    name = match and _FIELD_OF.get(match[1].strip().lower())
    return (name, match[2].strip()) if match and name else None


def _continues(lines: list[str], index: int) -> bool:
    """Whether a line is the wrapped end of a header, or a header that we have no use for."""
    line = lines[index].strip()
    if re.match(r"(?:X-[\w-]+|Importance|Message-I[Dd]|Organi[sz]ation|Attachments):", line):
        return True
    if lines[index - 1].rstrip().endswith(("<", ",", ";")) and "@" in line:
        return True
    return index + 1 < len(lines) and bool(_field(lines[index + 1]))
