//! The words with which an app stands in for a photo or a call, or reports an event. They look like
//! speech, so they count only in that app's own exports.

use super::stamps::is_invisible;
use crate::chat::MessageKind;

const KAKAO_MEDIA: &str = "사진|동영상|이모티콘|음성메시지|Photo|photo|Photos|Video|video|Videos|\
    Emoticon|Emoticons|Voice Note|Voice Message";
const KAKAO_CALLS: [&str; 6] = [
    "보이스톡",
    "페이스톡",
    "그룹콜",
    "Voice Call",
    "Video Call",
    "Group Call",
];
const KAKAO_CALL_STATES: &str =
    "해요|해요.|부재중|취소|응답없음|응답 없음|Missed|Canceled|Cancelled|No Answer";
const KAKAO_DELETED: &str = "삭제된 메시지입니다.|메시지가 삭제되었습니다.|\
    This message has been deleted.|The message has been deleted.";
const KAKAO_EVENTS: [&str; 9] = [
    "님이 나갔습니다.",
    "님이 들어왔습니다.",
    "님을 초대했습니다.",
    "님을 초대하였습니다.",
    "님을 내보냈습니다.",
    "채팅방 관리자가 메시지를 가렸습니다.",
    " left this chatroom.",
    " joined this chatroom.",
    " has been removed from this chatroom.",
];

const WHATSAPP_MEDIA: &str = "image omitted|video omitted|audio omitted|sticker omitted|\
    GIF omitted|document omitted|Contact card omitted|video note omitted|Bild weggelassen|\
    Video weggelassen|Audio weggelassen|Sticker weggelassen|imagen omitida|Video omitido|\
    audio omitido|sticker omitido|image absente|imagem ocultada|이미지 생략됨|비디오 생략됨|\
    오디오 생략됨|스티커 생략됨";
/// Parts of what Android writes between angle brackets.
const WHATSAPP_LEFT_OUT: [&str; 10] = [
    "omitted",
    "omitid",
    "omis",
    "omess",
    "ausgeschlossen",
    "weggela",
    "ocult",
    "제외",
    "생략",
    "استبعاد",
];
const WHATSAPP_ATTACHED: [&str; 6] = [
    "(file attached)",
    "(Datei angehängt)",
    "(archivo adjunto)",
    "(fichier joint)",
    "(arquivo anexado)",
    "(파일 첨부됨)",
];
const WHATSAPP_DELETED: &str = "This message was deleted|You deleted this message|\
    Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|\
    Eliminaste este mensaje|Ce message a été supprimé|삭제된 메시지입니다|\
    이 메시지는 삭제되었습니다";
const WHATSAPP_MISSED: &str =
    "Missed voice call|Missed video call|Missed group voice call|Missed group video call";
const WHATSAPP_EVENTS: [&str; 6] = [
    " changed the ",
    " changed this ",
    " created group ",
    " created the group",
    " pinned a message",
    " hat den Betreff ",
];

pub(super) fn kakao(text: &str) -> MessageKind {
    let text = text.trim();
    let bare = text
        .strip_prefix(['<', '('])
        .and_then(|rest| rest.strip_suffix(['>', ')']))
        .unwrap_or(text);
    let count = bare
        .strip_prefix("사진 ")
        .and_then(|rest| rest.strip_suffix('장'))
        .or(bare.strip_suffix(" photos"));
    let file = bare
        .strip_prefix("파일: ")
        .or(bare.strip_prefix("File: "))
        .filter(|name| is_file_name(name));
    let is_call = |state: &str| {
        let is_length = state.contains(':')
            && state
                .bytes()
                .all(|byte| byte == b':' || byte.is_ascii_digit());
        is_length || is_among(state, KAKAO_CALL_STATES) || (state.is_empty() && bare != text)
    };
    if is_among(bare, KAKAO_MEDIA)
        || count.is_some_and(|count| count.parse::<u8>().is_ok())
        || file.is_some()
    {
        MessageKind::Media
    } else if KAKAO_CALLS.iter().any(|call| {
        bare.strip_prefix(call)
            .is_some_and(|state| is_call(state.trim()))
    }) {
        MessageKind::Call
    } else if is_among(text, KAKAO_DELETED) {
        MessageKind::Deleted
    } else {
        MessageKind::Text
    }
}

/// Anyone may write "I invited Ben.", so an invitation in English must start with a member's name.
pub(super) fn is_kakao_event(line: &str, is_member: impl Fn(&str) -> bool) -> bool {
    let line = line.trim();
    let inviter = line
        .strip_suffix('.')
        .and_then(|line| line.split_once(" invited "));
    !line.contains('\n')
        && (KAKAO_EVENTS.iter().any(|end| line.ends_with(end))
            || inviter.is_some_and(|(name, _)| is_member(name))
            || is_kakao_deletion(line))
}

/// Newer exports leave a line with no speaker.
pub(super) fn is_kakao_deletion(line: &str) -> bool {
    ["메시지가 삭제되었습니다.", "The message has been deleted."].contains(&line.trim())
}

pub(super) fn whatsapp(text: &str, is_ios: bool) -> MessageKind {
    // Android puts a caption on the lines after its marker.
    let first = text.lines().next().unwrap_or_default().trim();
    let plain = first.trim_matches(is_invisible);
    let is_whole =
        |words: &str| !text.contains('\n') && is_among(plain.trim_end_matches('.'), words);
    // iOS puts a direction mark before any words of its own, which may follow a caption or a file's
    // name.
    let app_words = text
        .rsplit_once('\u{200e}')
        .map_or(plain, |(_, app_words)| app_words.trim());
    let is_app = is_ios && first.starts_with('\u{200e}');
    let is_left_out = |inside: &str| {
        WHATSAPP_LEFT_OUT.iter().any(|word| inside.contains(word))
            || inside
                .split_once(": ")
                .is_some_and(|(word, name)| is_file_name(name) && (is_app || word == "attached"))
    };
    let is_place = |text: &str| text.to_lowercase().starts_with("location: https://");
    if is_among(app_words, WHATSAPP_MEDIA)
        || app_words
            .strip_prefix('<')
            .and_then(|rest| rest.strip_suffix('>'))
            .is_some_and(is_left_out)
        || WHATSAPP_ATTACHED.iter().any(|end| {
            plain
                .strip_suffix(end)
                .is_some_and(|name| is_file_name(name.trim()))
        })
        || (plain.starts_with(['L', 'l']) && is_place(plain))
        || plain == "POLL:"
    {
        MessageKind::Media
    } else if is_whole(WHATSAPP_DELETED) {
        MessageKind::Deleted
    } else if is_whole(WHATSAPP_MISSED)
        || (is_app
            && ["Voice call", "Video call", "Missed ", "Silenced "]
                .iter()
                .any(|call| plain.starts_with(call)))
    {
        MessageKind::Call
    } else if is_app
        || (is_ios && plain.starts_with("Messages and calls are end-to-end encrypted."))
    {
        MessageKind::System
    } else {
        MessageKind::Text
    }
}

/// Whether what stands before a colon is the start of an event, such as a new subject, and not a
/// name.
pub(super) fn starts_whatsapp_event(name: &str) -> bool {
    WHATSAPP_EVENTS.iter().any(|event| name.contains(event))
        || name.matches(['"', '“', '”', '„']).count() % 2 == 1
}

pub(super) fn before_edit_mark(text: &str) -> Option<&str> {
    let marks = [
        "<This message was edited>",
        "<Diese Nachricht wurde bearbeitet.>",
        "<Se editó este mensaje.>",
    ];
    let said = marks
        .iter()
        .find_map(|mark| text.trim_end().strip_suffix(mark))?;
    Some(said.trim_end_matches(|letter| letter == ' ' || is_invisible(letter)))
}

fn is_among(text: &str, list: &str) -> bool {
    const LONGEST: usize = 40;
    text.len() <= LONGEST
        && list
            .as_bytes()
            .split(|&byte| byte == b'|')
            .any(|entry| entry == text.as_bytes())
}

fn is_file_name(name: &str) -> bool {
    let is_ending = |end: &str| {
        (1..=5).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    !name.contains('\n') && name.rsplit_once('.').is_some_and(|(_, end)| is_ending(end))
}
