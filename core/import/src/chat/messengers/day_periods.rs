//! The words beside the hour of a twelve-hour clock.

#[derive(Clone, Copy)]
pub(super) enum DayPeriod {
    BeforeNoon,
    /// It may begin before twelve.
    Midday,
    AfterNoon,
    /// It runs on past midnight.
    Night,
}

/// No word comes after one that it starts with.
const WORDS: [(DayPeriod, &str); 4] = [
    (
        DayPeriod::Night,
        "晚上|深夜|夜中|半夜|午夜|밤|at night|midnight|nachts|de la noche|da noite|ночи|रात|ليلاً",
    ),
    (
        DayPeriod::Midday,
        "中午|正午|昼|낮|정오|noon|mittags|del mediodía|meio-dia|дня|दोपहर|ظهرًا",
    ),
    (
        DayPeriod::BeforeNoon,
        "새벽|아침|上午|凌晨|清晨|早上|午前|朝|in the morning|vormittags|vorm.|morgens|\
         de la mañana|de la madrugada|da manhã|da madrugada|утра|सुबह|पूर्वाह्न|ÖÖ|π.μ.|SA|PG|\
         صباحًا|فجرًا|ص",
    ),
    (
        DayPeriod::AfterNoon,
        "저녁|下午|傍晚|午後|夕方|in the afternoon|in the evening|nachmittags|nachm.|abends|\
         de la tarde|da tarde|вечера|शाम|अपराह्न|ÖS|μ.μ.|CH|PTG|مساءً|بعد الظهر|م",
    ),
];

impl DayPeriod {
    /// The period that a text starts with, and what follows it.
    pub fn at_start(text: &str) -> Option<(Self, &str)> {
        if !text.starts_with(char::is_alphabetic) {
            return None;
        }
        // Nearly every chat has one of these, on every line.
        let usual = [("오전", Self::BeforeNoon), ("오후", Self::AfterNoon)];
        let usual = usual
            .iter()
            .find_map(|(word, period)| Some((*period, text.strip_prefix(word)?)));
        usual.or_else(|| latin(text)).or_else(|| {
            WORDS.iter().find_map(|(period, words)| {
                let rest = words.split('|').find_map(|word| text.strip_prefix(word))?;
                Some((*period, rest))
            })
        })
    }

    /// From 0 to 23, for an hour up to 12.
    pub fn hour_of_day(self, hour: u32) -> u32 {
        let hour = hour % 12;
        let is_late = match self {
            Self::BeforeNoon => false,
            Self::Midday => hour < 10,
            Self::AfterNoon => true,
            Self::Night => hour >= 6,
        };
        hour + if is_late { 12 } else { 0 }
    }
}

/// `PM`, `p.m.`, `p. m.` and their like.
fn latin(text: &str) -> Option<(DayPeriod, &str)> {
    let rest = text.strip_prefix(['a', 'A', 'p', 'P'])?;
    let rest = rest
        .strip_prefix('.')
        .map_or(rest, str::trim_start)
        .strip_prefix(['m', 'M'])?;
    let period = if text.starts_with(['p', 'P']) {
        DayPeriod::AfterNoon
    } else {
        DayPeriod::BeforeNoon
    };
    Some((period, rest.strip_prefix('.').unwrap_or(rest)))
}
