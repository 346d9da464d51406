//! WhatsApp's words where nothing in their form tells them from a person's.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::chat::MessageKind;

/// iOS marks these, but a copy made through an editor may have lost the marks.
const IOS_MEDIA: &str = "image omitted|video omitted|audio omitted|sticker omitted|GIF omitted|\
    document omitted|Contact card omitted|video note omitted|Bild weggelassen|Video weggelassen|\
    Audio weggelassen|Sticker weggelassen|GIF weggelassen|Dokument weggelassen|\
    Kontaktkarte weggelassen|imagen omitida|Video omitido|audio omitido|sticker omitido|\
    GIF omitido|documento omitido|image absente|vidéo absente|audio omis|document omis|\
    imagem ocultada|vídeo omitido|áudio ocultado|figurinha omitida|immagine omessa|video omesso|\
    audio omesso|documento omesso|afbeelding weggelaten|video weggelaten|audio weggelaten|\
    sticker weggelaten|GIF weggelaten|document weggelaten|изображение отсутствует|\
    видео отсутствует|аудиофайл отсутствует|이미지 생략됨|비디오 생략됨|오디오 생략됨|스티커 생략됨";
/// A live location, and a message that could not be decrypted.
const NOT_SHOWN: &str = "live location shared|Live location shared|Live-Standort wird geteilt|\
    Waiting for this message|Waiting for this message. This may take a while|\
    Warte auf diese Nachricht|Wachten op dit bericht|Esperando este mensaje|\
    En attente de ce message|Aguardando mensagem|In attesa del messaggio";
const DELETED: &str = "This message was deleted|You deleted this message|\
    Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|\
    Eliminaste este mensaje|Este mensaje fue eliminado|Ce message a été supprimé|\
    Vous avez supprimé ce message|Questo messaggio è stato eliminato|\
    Hai eliminato questo messaggio|Mensagem apagada|Esta mensagem foi apagada|\
    Você apagou esta mensagem|Dit bericht is verwijderd|Je hebt dit bericht verwijderd|\
    U hebt dit bericht verwijderd|Ta wiadomość została usunięta|Bu mesaj silindi|\
    Bu mesajı sildiniz|Pesan ini dihapus|Pesan ini telah dihapus|Anda menghapus pesan ini|\
    Anda telah menghapus pesan ini|Данное сообщение удалено|Это сообщение удалено|\
    Вы удалили данное сообщение|تم حذف هذه الرسالة|यह संदेश हटा दिया गया|此消息已被删除|\
    此訊息已被刪除|このメッセージは削除されました|삭제된 메시지입니다|이 메시지는 삭제되었습니다";
const MISSED_CALLS: &str = "Missed voice call|Missed video call|Missed group voice call|\
    Missed group video call|Verpasster Sprachanruf|Verpasster Videoanruf|Llamada perdida|\
    Videollamada perdida|Appel vocal manqué|Appel vidéo manqué|Chiamata vocale persa|\
    Videochiamata persa|Chamada de voz perdida|Chamada de vídeo perdida|Gemiste spraakoproep|\
    Gemiste video-oproep|Пропущенный аудиозвонок|Пропущенный видеозвонок";

/// How iOS begins its marked line about a call.
pub const CALL_STARTS: &str = "Voice call|Video call|Missed |Silenced |Sprachanruf|Videoanruf|\
    Verpasster |Llamada|Videollamada|Appel v|Chiamata|Videochiamata|Chamada de|Ligação de";
pub const ENCRYPTION_STARTS: &str = "Messages and calls are end-to-end encrypted.|\
    Nachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.|\
    Los mensajes y las llamadas están cifrados de extremo a extremo.|\
    Berichten en oproepen zijn end-to-end versleuteld.|\
    Сообщения и звонки защищены сквозным шифрованием.";
/// Starts of words in what stands between angle brackets for a file that was left out.
pub const LEFT_OUT: &str = "omitted|omitid|omis|omess|ausgeschlossen|weggela|ocult|não revelado|\
    pominięto|dahil edilmedi|tidak disertakan|utelämn|utelatt|udeladt|jätetty pois|\
    jätettiin pois|vynech|elhagyva|bỏ qua|без медиа|제외됨|생략됨|생략한|メディア|媒體|媒体|\
    استبعاد|לא נכללה|הושמט|मीडिया|মিডিয়া|สื่อถูก";
/// The same, for what follows a text that was edited.
pub const EDITED: &str = "message was edited|wurde bearbeitet|editó este mensaje|\
    mensagem editada|a été modifié|è stato modificato|is bewerkt|mesaj düzenlendi|ini diedit|\
    została edytowana|сообщение изменено|было изменено|تعديل هذه الرسالة|메시지는 수정|\
    메시지가 수정|編集されました|消息已编辑|訊息已編輯";
/// What stands in brackets after a file's name.
pub const ATTACHED: &str = "file attached|Datei angehängt|archivo adjunto|fichier joint|\
    arquivo anexado|file allegato|bestand bijgevoegd|файл добавлен|파일 첨부됨";
/// Parts of events that may hold a colon.
pub const EVENTS: [&str; 7] = [
    " changed the ",
    " changed this ",
    " created group ",
    " created the group",
    " pinned a message",
    " hat den Betreff ",
    " hat den Gruppennamen ",
];

static KINDS: LazyLock<FxHashMap<&str, MessageKind>> = LazyLock::new(|| {
    let lists = [
        (IOS_MEDIA, MessageKind::Media),
        (NOT_SHOWN, MessageKind::Media),
        (DELETED, MessageKind::Deleted),
        (MISSED_CALLS, MessageKind::Call),
    ];
    let mut kinds = FxHashMap::default();
    for (list, kind) in lists {
        kinds.extend(list.split('|').map(|phrase| (phrase, kind)));
    }
    kinds
});

/// What a message is, if all of it is one of the app's phrases.
pub fn kind_of(text: &str) -> Option<MessageKind> {
    KINDS.get(text.trim_end_matches(['.', '。'])).copied()
}

pub fn starts_with_any(text: &str, list: &str) -> bool {
    list.split('|').any(|start| text.starts_with(start))
}

/// Whether a word of the text starts with an entry. So `omis` is not found in `promise`.
pub fn mentions_any(text: &str, list: &str) -> bool {
    let text = text.to_lowercase();
    let starts_a_word =
        |(at, _): (usize, &str)| !text[..at].ends_with(|letter: char| letter.is_ascii_alphabetic());
    list.split('|')
        .any(|entry| text.match_indices(entry).any(starts_a_word))
}
