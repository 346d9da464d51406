//! What is typed and pressed: a scale's labels, keys, names, undo, and returns pasted from a
//! message.

use sealbook_core::view;
use sealbook_core::wording::Catalogue;
use sealbook_study::run::rating::*;
use sealbook_study::study::Command;

use crate::harness::*;
use crate::raters::*;

/// The usual scale with answers added as needed, and each label typed over letter by letter.
fn typed_scale(labels: &[&str]) -> Question {
    let mut question = view::forms::with_kind(&Question::default(), QuestionKind::Scale);
    question.options.resize(
        labels.len(),
        AnswerOption {
            label: String::new(),
            value: None,
            description: String::new(),
        },
    );
    for (index, label) in labels.iter().enumerate() {
        for (at, letter) in label.char_indices() {
            question.relabel(
                index,
                label[..at + letter.len_utf8()].to_owned(),
                &Catalogue,
            );
        }
    }
    question
}

fn scores(question: &Question) -> Vec<Option<f64>> {
    question.options.iter().map(|option| option.value).collect()
}

#[test]
fn a_label_that_is_a_number_scores_that_number() {
    assert_eq!(
        scores(&typed_scale(&["1", "2", "3", "4", "5"])),
        [1.0, 2.0, 3.0, 4.0, 5.0].map(Some)
    );
    assert_eq!(
        scores(&typed_scale(&["-1 (bad)", "0,5", "3점", "10. Best"])),
        [-1.0, 0.5, 3.0, 10.0].map(Some)
    );
}

#[test]
fn a_score_does_not_outlive_its_label_unless_it_was_chosen() {
    assert_eq!(
        scores(&typed_scale(&["Bad", "2nd best", "Yes"])),
        [None, None, Some(1.0)]
    );

    let mut reversed = typed_scale(&["1", "2", "3"]);
    reversed.options[0].value = Some(3.0);
    reversed.relabel(0, "1 (best)".to_owned(), &Catalogue);
    reversed.relabel(0, "Best".to_owned(), &Catalogue);
    assert_eq!(scores(&reversed)[0], Some(3.0));

    let mut preference = view::forms::with_kind(&Question::default(), QuestionKind::Preference);
    preference.relabel(1, "2".to_owned(), &Catalogue);
    assert_eq!(scores(&preference), [1.0, 0.0, 0.5].map(Some));
}

#[test]
fn a_digit_never_chooses_an_answer_that_is_another_number() {
    let keys = |labels: &str| -> String {
        let option = |label: &str| BlindOption {
            label: label.to_owned(),
            description: String::new(),
        };
        let question = BlindQuestion {
            id: String::new(),
            kind: QuestionKind::Scale,
            text: String::new(),
            instructions: String::new(),
            options: labels.split('|').map(option).collect(),
        };
        question
            .keys()
            .into_iter()
            .map(|key| key.unwrap_or('-'))
            .collect()
    };
    assert_eq!(keys("0|1|2|3|4"), "01234");
    assert_eq!(keys("5 (best)|3|1 (worst)|Other"), "531A");
    assert_eq!(keys("-1|0|+1|0.5|10|1 again"), "A01BCD");
    assert_eq!(keys("a|b|c|d|e|f|g|h|i|j"), "123456789-");
}

#[test]
fn commas_and_lines_separate_names_and_quotes_keep_one_whole() {
    for typed in ["Ann, Bob, Cy", "Ann\nBob\r\n\nCy\n", " Ann,Bob\nCy,"] {
        assert_eq!(rater_names(typed), ["Ann", "Bob", "Cy"]);
    }
    assert_eq!(
        rater_names("\"Kim, Minji\", “Lee, Jun”"),
        ["Kim, Minji", "Lee, Jun"]
    );
    let names = ["Kim, Minji", "Ann \"Annie\" Lee"];
    assert_eq!(rater_names(&typed_names(&names)), names);
}

#[test]
fn several_raters_share_cases_unless_the_plan_says_otherwise() {
    for (cases, shared) in [(4, 4), (60, 30), (200, 40)] {
        let mut plan = plan_of(&NAMES[..2], PREFERENCE);
        assert!(!plan.has_overlap(cases));
        plan.follow_rater_count(0, 3, cases);
        assert!(plan.has_overlap(cases));
        let mut fixture =
            with_outputs(plan.clone(), cases, usual_output).then(issue(&["a", "b", "c"]), &[]);
        for rater in ["a", "b", "c"] {
            fixture = fixture.rate(rater, |_| Ok(0));
        }
        assert_eq!(fixture.panel().questions[0].report.agreement.n, shared);
        plan.follow_rater_count(3, 1, cases);
        assert_eq!(plan, plan_of(&NAMES[..2], PREFERENCE));
    }
    let mut chosen = plan(&format!("raters_per_item = 3\n{YES_NO}"));
    chosen.follow_rater_count(0, 3, 200);
    assert_eq!(chosen, plan(&format!("raters_per_item = 3\n{YES_NO}")));
}

#[test]
fn words_for_raters_that_name_a_condition_are_warned_of_before_any_packet() {
    let warnings = |question: &str, rating: &str| {
        let settings =
            format!("metrics = [{{ name = 'good', scorer = 'rating', {question} }}]\n{rating}");
        to_rate(&settings, 2, 3)
            .view()
            .rating
            .unwrap()
            .warnings
            .concat()
    };
    assert_says(
        &warnings("question.instructions = 'Terse is new, plain is old.'", ""),
        "plain, terse",
    );
    assert_says(
        &warnings("question.free_text.text = 'Is terse better?'", ""),
        "terse",
    );
    assert_says(
        &warnings(
            "question.text = 'Good?'",
            "rating.consent = 'We test plain.'",
        ),
        "plain",
    );
    assert_eq!(
        warnings("question.instructions = 'Explain it tersely.'", ""),
        ""
    );
}

#[test]
fn a_flag_on_an_attention_check_or_a_guess_is_among_the_remarks() {
    let check =
        "{ metric = 'good', shown.input = 'Awake?', outputs = ['Say yes'], answer = 'Yes' }";
    let fixture = to_rate(
        &format!("rating = {{ checks = [{check}], guess = 'Which?' }}\n{YES_NO}"),
        2,
        1,
    );
    let fixture = fixture.then(issue(&["a"]), &[]);
    let mut filled = sheet(fixture.packet("a"), |_| Ok(0));
    let position = filled
        .packet
        .items
        .iter()
        .position(|item| shown(item).is_empty())
        .unwrap();
    filled.flag(position, Some("A trick?".to_owned()), 0);
    filled.flag(4, Some("No idea".to_owned()), 0);
    let remarks = fixture
        .then(Command::AddRatings, &[sent(&filled)])
        .panel()
        .remarks
        .rows;
    assert_eq!(
        remarks,
        [
            ["attention check 1", "a", "Flagged", "A trick?"],
            ["c0", "a", "Flagged", "No idea"]
        ]
    );
}

fn first_two(sheet: &AnswerSheet) -> [Option<&str>; 2] {
    [0, 1].map(|item| sheet.get(item, 0)?.value.as_deref())
}

#[test]
fn undo_brings_back_the_earlier_answer_even_after_a_reload() {
    let blank = AnswerSheet::new(to_rate(YES_NO, 2, 3).then(issue(&["a"]), &[]).packet("a"));
    let mut sheet = blank.clone();
    let mut stored = vec![
        sheet.answer(0, 0, Ok(0), 1),
        sheet.answer(1, 0, Ok(0), 2),
        sheet.answer(0, 0, Ok(1), 3),
    ];
    for expected in [
        [Some("Yes"), Some("Yes")],
        [Some("Yes"), None],
        [None, None],
    ] {
        let mut reloaded = blank.clone();
        reloaded
            .merge(stored.iter().rev().cloned().collect())
            .unwrap();
        reloaded.undo(0);
        stored.push(sheet.undo(0).unwrap().1);
        assert_eq!([first_two(&sheet), first_two(&reloaded)], [expected; 2]);
    }
    assert!(sheet.undo(0).is_none());
}

const REMARK: &str = "It says \"no\" and {nothing} else, which is much too little for me";

/// Every answer has a space in its label, and one has a remark.
fn to_paste() -> (TestStudy, AnswerSheet) {
    let fixture = to_rate(PREFERENCE, 2, 4).then(issue(&["a"]), &[]);
    let mut filled = sheet(fixture.packet("a"), |_| Ok(2));
    filled.flag(0, Some(REMARK.to_owned()), 0);
    (fixture, filled)
}

#[test]
fn a_return_is_read_out_of_the_message_that_carried_it() {
    let (fixture, filled) = to_paste();
    let json = filled.to_return().to_json();
    let mut messages = vec![
        format!("Hi {{name}}, here's mine:\n\n{json}\n\nBest, Ann :-}}"),
        format!("Done!\n```json\n{json}\n```\nBye"),
        format!("{json}\n\nOn Monday you wrote:\n> {json}"),
        json.replace(' ', "\r\n"),
        json.replace(' ', " \n"),
    ];
    for width in 20..80 {
        let lines: Vec<&str> = json
            .as_bytes()
            .chunks(width)
            .map(|line| str::from_utf8(line).unwrap())
            .collect();
        messages.push(format!("Hello,\n{}\nThanks", lines.join("\n")));
        messages.push(format!("Ann wrote:\n> {}", lines.join("\n> ")));
    }
    let mut fixture = fixture.then(Command::AddRatings, &[sent(&filled)]);
    for message in messages {
        let outcome = fixture
            .attempt(None, &Command::AddRatings, &[file(&message)])
            .unwrap();
        assert!(
            outcome.addition.events.is_empty(),
            "read as other answers: {message}"
        );
        let mut resumed = AnswerSheet::new(filled.packet.clone());
        resumed.take_in(Return::parse(&message).unwrap()).unwrap();
        assert_eq!(resumed.to_return(), filled.to_return(), "{message}");
    }
}

#[test]
fn a_message_without_one_whole_return_is_refused_with_a_remedy() {
    let (mut fixture, mut filled) = to_paste();
    let json = filled.to_return().to_json();
    for message in [
        "Here you are!".to_owned(),
        format!("Hi {}", &json[..200]),
        json[200..].to_owned(),
    ] {
        let problem = Return::read(&file(&message)).unwrap_err();
        assert_eq!(problem.code, "return-unreadable");
        assert_says(&problem.hint.unwrap(), "Download my answers");
    }
    filled.answer(0, 0, Ok(0), 0);
    let both = format!("{json}\nor rather\n{}", filled.to_return().to_json());
    fixture.refuses(Command::AddRatings, &[file(&both)], "return-several");
}
