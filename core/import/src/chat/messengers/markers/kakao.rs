//! KakaoTalk's own words, in Korean and English.

use super::{are_digits, in_angle_brackets, is_file_name};
use crate::chat::MessageKind;

const MEDIA: &str = "사진|동영상|이모티콘|음성메시지|카카오톡 프로필|Photo|photo|Photos|Video|\
    video|Videos|Emoticon|Emoticons|Voice Note|Voice Message|Voice message";
/// How a search result begins, and the echo of a post on the room's board.
const CARDS: [&str; 2] = ["샵검색: #", "톡게시판 '"];
const TRANSFERS: [&str; 2] = ["원을 보냈어요.", "원을 받았어요."];
const CALLS: [&str; 7] = [
    "보이스톡",
    "페이스톡",
    "그룹콜",
    "라이브톡",
    "Voice Call",
    "Video Call",
    "Group Call",
];
const CALL_STATES: &str =
    "해요|해요.|부재중|취소|응답없음|응답 없음|Missed|Canceled|Cancelled|No Answer";
const DELETED: &str = "삭제된 메시지입니다.|메시지가 삭제되었습니다.|This message was deleted.|\
    This message has been deleted.|The message has been deleted.";
const EVENT_ENDINGS: [&str; 13] = [
    "님이 나갔습니다.",
    "님이 들어왔습니다.",
    "님을 초대했습니다.",
    "님을 초대하였습니다.",
    "님을 내보냈습니다.",
    "님이 방장이 되었습니다.",
    "님이 부방장이 되었습니다.",
    "님이 부방장에서 해제되었습니다.",
    "님으로 변경되었습니다.",
    "채팅방 관리자가 메시지를 가렸습니다.",
    " left this chatroom.",
    " joined this chatroom.",
    " has been removed from this chatroom.",
];
/// An open chat follows the line about a newcomer with one of these warnings.
const WARNINGS: [&str; 2] = ["타인, 기관 등의 사칭에 유의", "운영정책을 위반한 메시지로"];

/// What a message with this text is.
pub fn kind(text: &str) -> MessageKind {
    let text = text.trim();
    let bare = text
        .strip_prefix(['<', '('])
        .and_then(|rest| rest.strip_suffix(['>', ')']))
        .unwrap_or(text);
    if is_among(bare, MEDIA) || counts_photos(bare) || is_card(text) || is_attachments(text) {
        MessageKind::Media
    } else if is_call(bare, bare != text) {
        MessageKind::Call
    } else if is_among(text, DELETED) {
        MessageKind::Deleted
    } else {
        MessageKind::Text
    }
}

/// Anyone may write "I invited Ben.", so an invitation in English must start with a member's name.
pub fn is_event(line: &str, is_member: impl Fn(&str) -> bool) -> bool {
    let line = line.trim();
    let inviter = line
        .strip_suffix('.')
        .and_then(|line| line.split_once(" invited "));
    let after_entry = line
        .split_once("님이 들어왔습니다.")
        .map_or(line, |(_, rest)| rest.trim());
    let is_warning = WARNINGS.iter().any(|start| after_entry.starts_with(start));
    !line.contains('\n')
        && (EVENT_ENDINGS.iter().any(|end| line.ends_with(end))
            || is_warning
            || inviter.is_some_and(|(name, _)| is_member(name))
            || is_deletion(line))
}

/// Newer exports leave a line with no speaker.
pub fn is_deletion(line: &str) -> bool {
    ["메시지가 삭제되었습니다.", "The message has been deleted."].contains(&line.trim())
}

fn counts_photos(text: &str) -> bool {
    text.strip_prefix("사진 ")
        .and_then(|rest| rest.strip_suffix('장'))
        .or(text.strip_suffix(" photos"))
        .is_some_and(|count| count.parse::<u8>().is_ok())
}

fn is_card(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default().trim_end();
    let is_transfer = |ending: &&str| {
        first
            .strip_suffix(ending)
            .is_some_and(|sum| sum.split(',').all(are_digits))
    };
    CARDS.iter().any(|start| text.starts_with(start)) || TRANSFERS.iter().any(is_transfer)
}

/// Photos that were sent together get a line each.
fn is_attachments(text: &str) -> bool {
    !text.is_empty() && text.lines().map(str::trim).all(is_attachment)
}

/// Android names a saved file by its hash, and says of any other that it was never opened.
fn is_attachment(line: &str) -> bool {
    const HASH_DIGITS: usize = 64;
    let is_hashed = line.split_once('.').is_some_and(|(stem, _)| {
        stem.len() == HASH_DIGITS && stem.bytes().all(|byte| byte.is_ascii_hexdigit())
    });
    let is_named = line.starts_with("파일: ") || line.starts_with("File: ");
    ((is_hashed || is_named) && is_file_name(line))
        || in_angle_brackets(line).is_some_and(|inside| inside.ends_with(" 읽지 않음"))
}

fn is_call(text: &str, is_bracketed: bool) -> bool {
    let Some(state) = CALLS.iter().find_map(|call| text.strip_prefix(call)) else {
        return false;
    };
    let state = state.trim();
    let is_length = state.contains(':') && state.split(':').all(are_digits);
    is_length || is_among(state, CALL_STATES) || (state.is_empty() && is_bracketed)
}

fn is_among(text: &str, list: &str) -> bool {
    const LONGEST: usize = 40;
    text.len() <= LONGEST
        && list
            .as_bytes()
            .split(|&byte| byte == b'|')
            .any(|entry| entry == text.as_bytes())
}
