//! Where a Korean word ends. Particles and the copula are written onto it, with no blank between.

const MOST_PARTICLES: usize = 3;
const PARTICLES: &str = "의 에 에서 에게 에게서 한테 께 께서 도 만 부터 까지 보다 처럼 같이 마다 \
    조차 마저 밖에 뿐 하고 엔 에선 들 님 씨 적";
const PARTICLES_AFTER_CONSONANT: &str = "이 은 을 과 으로 으로서 으로써 이나 이랑 이든";
const PARTICLES_AFTER_VOWEL: &str = "가 는 를 와 나 랑 든";
/// These follow a vowel or ㄹ.
const PARTICLES_OF_WAY: &str = "로 로서 로써";
/// Forms of 이다 and 하다 that close a word.
const CLOSINGS: &str = "입니다 입니다만 입니까 이기 이자 인데 인데요 인지 인가 인가요 일까 일까요 \
    임 임을 임이 임에 요 합니다 하다 해요 함 한 했다 했습니다";
/// What follows the copula 이, which may be dropped after a vowel.
const AFTER_COPULA: &str = "다 고 고요 며 면 야 요 에요 예요 죠 지 지요 지만 네 네요 군요 라 라고 \
    라는 라서 라면 란 므로 니까 어서 여서 었다 였다 었고 였고 었던 였던 었으며 였으며 었어 였어 \
    었어요 였어요 었습니다 였습니다 겠다 겠죠 겠네요 겠습니다 잖아 잖아요 거든요";
const AFTER_MODIFIER: [&str; 8] = [
    " 것",
    " 거",
    " 겁",
    " 듯",
    " 수",
    " 가능성",
    " 경우",
    " 이유",
];

/// A syllable's last consonant, as Unicode numbers it.
const NO_CONSONANT: u32 = 0;
const RIEUL: u32 = 8;

/// Whether `ending` is nothing but particles and a copula. They must agree with the syllable before
/// them, which keeps 사과 from being 사 with 과.
pub(super) fn is_ending(last: char, ending: &str, following: &str) -> bool {
    is_ending_within(MOST_PARTICLES, last, ending, following)
}

fn is_ending_within(particles_left: usize, last: char, ending: &str, following: &str) -> bool {
    if ending.is_empty() || closes_word(last, ending, following) {
        return true;
    }
    if particles_left == 0 {
        return false;
    }
    for particle in particles_after(last) {
        if let Some(rest) = ending.strip_prefix(particle)
            && let Some(last) = particle.chars().next_back()
            && is_ending_within(particles_left - 1, last, rest, following)
        {
            return true;
        }
    }
    false
}

fn closes_word(last: char, ending: &str, following: &str) -> bool {
    let follows_copula = |rest: &str| is_among(AFTER_COPULA, rest);
    let has_copula = ending.strip_prefix('이').is_some_and(follows_copula);
    let drops_copula = final_consonant(last) == NO_CONSONANT && follows_copula(ending);
    // 인 and 일 also end nouns, such as 한국인. As the copula, they lead to one of a few words.
    let is_modifier = matches!(ending, "인" | "일")
        && AFTER_MODIFIER
            .iter()
            .any(|word| following.starts_with(word));
    has_copula || drops_copula || is_modifier || is_among(CLOSINGS, ending)
}

fn particles_after(syllable: char) -> impl Iterator<Item = &'static str> {
    let lists: &[&str] = match final_consonant(syllable) {
        NO_CONSONANT => &[PARTICLES, PARTICLES_AFTER_VOWEL, PARTICLES_OF_WAY],
        RIEUL => &[PARTICLES, PARTICLES_AFTER_CONSONANT, PARTICLES_OF_WAY],
        _ => &[PARTICLES, PARTICLES_AFTER_CONSONANT],
    };
    lists.iter().flat_map(|forms| forms.split(' '))
}

fn final_consonant(syllable: char) -> u32 {
    u32::from(syllable).saturating_sub(u32::from('가')) % 28
}

fn is_among(forms: &str, form: &str) -> bool {
    forms.split(' ').any(|known| known == form)
}
