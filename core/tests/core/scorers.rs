//! The text scorers: what they forgive, and what they must not.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use sealbook_core::Source;
use sealbook_core::view::forms;
use sealbook_core::wording::{Catalogue, Sentence};
use sealbook_import::Direction;
use sealbook_messages::{code, tr};
use sealbook_study::run::plan::{Metric, Plan, Scorer};

const SEOUL_NFD: &str = "\u{1109}\u{1165}\u{110b}\u{116e}\u{11af}";

fn metric(settings: &str) -> Metric {
    let text = format!("[[metrics]]\nname = 'm'\n{}", settings.replace("; ", "\n"));
    Plan::from_toml(&Source::new("plan.toml", text), &Catalogue)
        .unwrap()
        .metrics
        .remove(0)
}

fn said(settings: &str, output: &str, label: &str) -> String {
    metric(settings)
        .try_output(output, label)
        .unwrap()
        .unwrap()
        .sentence()
}

/// Each pair is an output and a label.
#[track_caller]
fn check(settings: &str, right: &[(&str, &str)], wrong: &[(&str, &str)]) {
    let mut misjudged = Vec::new();
    for (pairs, expected) in [(right, "Score: 1."), (wrong, "Score: 0.")] {
        for (output, label) in pairs {
            let said = said(settings, output, label);
            if !said.starts_with(expected) {
                misjudged.push(format!("{output:?} against {label:?}: {said}"));
            }
        }
    }
    assert!(misjudged.is_empty(), "{misjudged:#?}");
}

#[test]
fn exact_match_forgives_how_an_answer_is_written() {
    let right = [
        ("Paris.", "Paris"),
        ("**Paris**", "Paris"),
        (" “paris.”\n", "Paris"),
        ("**\"Paris\"**.", "Paris."),
        ("`ls -l`", "ls -l"),
        (SEOUL_NFD, "서울"),
        ("「東京」。", "東京"),
        ("ＡＢＣ", "abc"),
        ("STRASSE", "Straße"),
        ("New\u{a0} York", "New York"),
        ("don’t", "don't"),
        ("C++.", "c++"),
        ("U.S.", "U.S."),
        ("**__init__**", "__init__"),
        ("−5", "-5"),
        ("<think>Rome?</think>\nParis", "Paris"),
    ];
    let wrong = [
        ("C", "C++"),
        ("C#", "C"),
        ("5", "-5"),
        ("5", ".5"),
        (".5", "5"),
        ("A", "A*"),
        ("init", "__init__"),
        ("10²", "102"),
        ("resume", "résumé"),
        ("Paris?", "Paris"),
        ("Not Paris", "Paris"),
        ("~~Paris~~", "Paris"),
        ("", "."),
        ("<think>Paris</think>Rome", "Paris"),
    ];
    check("scorer = 'exact_match'", &right, &wrong);
}

#[test]
fn contains_matches_whole_words() {
    let right = [
        ("That is Correct.", "correct"),
        ("incorrect, I mean correct", "correct"),
        ("It is _Paris_, Paris's mayor says", "Paris."),
        ("a Paris-based firm", "Paris"),
        ("C'est l'Italie", "Italie"),
        ("in New\nYork", "New York"),
        ("Use C++17.", "C++"),
        ("I like C#.", "C#"),
        ("ha haha ha ha", "ha ha"),
    ];
    let wrong = [
        ("incorrect", "correct"),
        ("correctly", "correct"),
        ("Yes, I know it", "no"),
        ("It is non-toxic", "toxic"),
        ("not_entailment", "entailment"),
        ("I can't", "can"),
        ("Use C++", "C"),
        ("Use C#", "C"),
        ("Use C", "C++"),
        ("Use C++", "C+"),
        ("cafe\u{301}", "cafe"),
        ("भारतीय", "भारत"),
    ];
    check("scorer = 'contains'", &right, &wrong);
    check(
        "scorer = 'contains'; pattern = 'sorry'",
        &[("So SORRY!", "")],
        &[("sorrya", "")],
    );
    check(
        "scorer = 'contains'; pattern = '```'",
        &[("x```rust", "")],
        &[("`x`", "")],
    );
}

#[test]
fn contains_tells_an_option_from_a_word_of_one_letter() {
    let right = [
        ("Answer: A", "A"),
        ("(a)", "A"),
        ("A. Paris", "A"),
        ("A is right", "A"),
        ("I pick A over the rest", "A"),
        ("정답은 B입니다", "B"),
        ("b", "B"),
        ("**C** looks best", "C"),
    ];
    let wrong = [
        ("Answer: C", "A"),
        ("It is a cat, so C", "A"),
        ("A good choice is C", "A"),
        ("It is a Roman town", "A"),
        ("I think B", "I"),
        ("I'd say B", "D"),
        ("B, e.g. this", "E"),
        ("N/A", "A"),
        ("Grade: A-", "A"),
        ("Grade: A+", "A"),
    ];
    check("scorer = 'contains'", &right, &wrong);
}

#[test]
fn contains_matches_whole_numbers() {
    let right = [
        ("It is 12.", "12"),
        ("12kg", "12"),
        ("Step 1\n200 are left", "200"),
        ("12개입니다", "12"),
        ("12.0", "12"),
        ("$1,200", "1200"),
        ("x = -5", "-5"),
        ("기온은-5도", "-5"),
        ("0.5", ".5"),
        ("on 12/25/2020", "2020"),
        ("about 1/2 of it", "1/2"),
        ("agent 007", "007"),
        ("at 10:30.", "10:30"),
        ("version 1.2.3", "1.2.3"),
    ];
    let wrong = [
        ("120", "12"),
        ("1.12", "12"),
        ("12.5", "12"),
        ("12,000", "12"),
        ("-12", "12"),
        ("14", "4"),
        ("1/2", "2"),
        ("2,5", "5"),
        ("12 m^2", "2"),
        ("H2O", "2"),
        ("5", "-5"),
        ("3-5", "-5"),
        ("1.5", ".5"),
        (".5", "5"),
        ("11/2", "1/2"),
        ("7", "007"),
        ("50 people", "50%"),
        ("2.5 kg", "5 kg"),
        ("Python 3.12", "Python 3"),
    ];
    check("scorer = 'contains'", &right, &wrong);
}

#[test]
fn contains_allows_for_korean_endings_and_scripts_without_spaces() {
    let right = [
        ("수도는 서울입니다", "서울"),
        ("서울이에요", "서울"),
        ("서울에서는", "서울"),
        ("서울로 간다", "서울"),
        ("서울이라고 합니다", "서울"),
        ("서울인 것 같아요", "서울"),
        ("파리예요", "파리"),
        ("파리였습니다", "파리"),
        ("긍정적입니다", "긍정"),
        ("Paris입니다", "Paris"),
        ("서울은 크다", SEOUL_NFD),
        ("首都是北京。", "北京"),
        ("答えはインドです", "インド"),
        ("答案是Paris吧", "Paris"),
        ("เมืองหลวงคือกรุงเทพครับ", "กรุงเทพ"),
    ];
    let wrong = [
        ("서울대학교", "서울"),
        ("부정확합니다", "정확"),
        ("사과", "사"),
        ("인도네시아", "인도"),
        ("한국인 학생", "한국"),
        ("不正确", "正确"),
        ("十三", "三"),
        ("インドネシア", "インド"),
        ("ไม่ใช่", "ใช่"),
    ];
    check("scorer = 'contains'", &right, &wrong);
}

#[test]
fn numeric_reads_fractions_separators_and_units() {
    let right = [
        ("1/2", "0.5"),
        ("0.75", "3/4"),
        ("1 1/2 cups", "1.5"),
        ("1½", "1.5"),
        (r"$-\frac{1}{4}$", "-0.25"),
        ("4분의 1", "0.25"),
        ("50%", "0.5"),
        ("50%", "50"),
        ("0.07", "7%"),
        ("2,5", "2.5"),
        ("1 200", "1200"),
        ("1.200,50 €", "1200.5"),
        ("1,200.50", "1200.5"),
        ("1,00,000", "100000"),
        ("12 m^2", "12"),
        ("12 m²", "12 m2"),
        ("3 t of CO2", "3"),
        ("3만 원", "30000"),
        ("1억 2천만 원", "120000000"),
        ("3만 5,000원", "35000"),
        ("1.1 million", "1100000"),
        ("1.5 × 10^3", "1.5e3"),
        ("2³", "8"),
        ("-$4.50", "−4.5"),
        ("about .5", "0.5"),
        ("pages 3-5", "5"),
        ("４２", "42"),
    ];
    let wrong = [
        ("1/2", "2"),
        ("2,5", "5"),
        ("1 200", "200"),
        ("12 m^2", "2"),
        ("3만 원", "3"),
        ("5", "-5"),
        ("0.5%", "50%"),
        ("2π", "2"),
        ("√2", "2"),
        (r"\frac{\pi}{2}", "2"),
        ("10:30", "30"),
        ("1.2.3", "3"),
        ("1/0", "0"),
        ("no number", "0"),
    ];
    check("scorer = 'numeric'", &right, &wrong);
    check(
        "scorer = 'numeric'; within = 0.1",
        &[("3.2", "3.1"), ("1000000.3", "1000000.2")],
        &[("3.21", "3.1")],
    );
    check(
        "scorer = 'numeric'; within = 1",
        &[("2%", "1")],
        &[("90%", "1")],
    );
    for label in ["three", "3 or 4", "1e999"] {
        assert_eq!(
            said("scorer = 'numeric'", "3", label),
            tr!("try-label-not-a-number")
        );
    }
}

#[test]
fn numeric_prefers_a_marked_answer() {
    let outputs = [
        "The answer is 42 (after 3 steps).",
        "The answer is 42, since 40 + 2 = 42 and 1 is left.",
        "**Final answer:**\n42\nChecked in 2 ways.",
        "The answer is 41. No, wait: the answer is 42. That took 3 tries.",
        "The answer is 6 × 7 = 42.",
        "The answer is not 41. It is 42.",
        r"So $\boxed{42}$, by step 3.",
        "6 × 7\n#### 42",
        "#### 1. Multiply\nThat makes 42",
        r#"{"answer": 42, "confidence": 0.9}"#,
        "정답은 42입니다. 3단계로 풀었습니다.",
        "She has **42** apples after 3 days.",
        "**Step 3:** that makes 42",
        "**40** and 2 more = 42",
        "42 (40 + 2)",
        r"From 6 and 7 we get \(42\).",
        "41, no: 42",
        "**Answer:** After 3 days she has 42 apples.",
        "Answer: She buys 3 + 4 = 7 bags. Each has 6, so 42.",
        "The answer is about $42. It took 3 steps.",
        r"Answer: $x = 6 \times 7 = 42$, by rule 3",
    ];
    check(
        "scorer = 'numeric'",
        &outputs.map(|output| (output, "42")),
        &outputs.map(|output| (output, "3")),
    );
    check(
        "scorer = 'numeric'",
        &[("42", "6 × 7 = 42\n#### 42")],
        &[(r"42 gives \boxed{x + y}", "42")],
    );
}

#[test]
fn a_regex_group_is_held_against_the_label_as_exact_match_would() {
    let choice = r"scorer = 'regex'; pattern = 'Answer: (\S+)|^(\w)$'; against_label = true";
    let right = [
        ("Not A. Answer: B.", "B"),
        ("Answer: **b**", "B"),
        ("B", "B"),
        ("Answer: 서울", SEOUL_NFD),
    ];
    check(
        choice,
        &right,
        &[
            ("Not A. Answer: B", "A"),
            ("Answer: C++", "C"),
            ("no idea", "A"),
        ],
    );
    check(
        "scorer = 'regex'; pattern = '^서울$'",
        &[(SEOUL_NFD, "")],
        &[("부산", "")],
    );
    check(
        "scorer = 'regex'; pattern = '^[A-Z]+$'",
        &[("ABC", "")],
        &[("abc", "")],
    );
}

#[test]
fn strict_compares_bytes() {
    let near_misses = [
        ("Paris.", "Paris"),
        ("paris", "Paris"),
        ("Paris\n", "Paris"),
        (SEOUL_NFD, "서울"),
    ];
    check(
        "scorer = 'exact_match'; strict = true",
        &[("Paris", "Paris")],
        &near_misses,
    );
    check(
        "scorer = 'exact_match'; strict = true; ignore_case = true",
        &[("paris", "Paris")],
        &[("paris.", "Paris")],
    );
    check(
        "scorer = 'contains'; strict = true",
        &[("incorrect", "correct")],
        &[("Correct", "correct")],
    );
    check(
        "scorer = 'numeric'; strict = true",
        &[("42", "42")],
        &[("42.0", "42"), ("It is 42", "42")],
    );
    check(
        "scorer = 'numeric'; strict = true; within = 1",
        &[("43", "42")],
        &[("44", "42"), ("43 m", "42")],
    );
    check(
        "scorer = 'regex'; strict = true; pattern = '서울'",
        &[("서울", "")],
        &[(SEOUL_NFD, "")],
    );
}

#[test]
fn trying_a_scorer_says_what_it_read_or_why_there_is_no_score() {
    assert_eq!(
        said("scorer = 'numeric'", "Answer: 1/2 (2 steps)", "2"),
        "Score: 0. The scorer read “1/2”."
    );
    assert!(said("scorer = 'length'", SEOUL_NFD, "").starts_with("Score: 2."));
    assert_eq!(
        said("scorer = 'exact_match'", "Paris", " "),
        tr!("try-no-label")
    );
    assert_eq!(
        said("scorer = 'contains'", "<think>Paris, or", "Paris"),
        tr!("try-only-reasoning")
    );
    assert_eq!(
        metric("scorer = 'regex'; pattern = '('")
            .try_output("x", "")
            .unwrap_err()
            .code,
        "plan-bad-regex"
    );
    assert_eq!(metric("scorer = 'tokens'").try_output("x", "x"), Ok(None));
}

#[test]
fn a_change_of_scorer_keeps_the_direction() {
    let lower = metric("scorer = 'contains'; direction = 'minimize'");
    let stepped = Scorer::ALL.iter().fold(lower, |metric, scorer| {
        let changed = forms::with_scorer(&metric, *scorer, None);
        assert_eq!(changed.direction(), Direction::Minimize, "{scorer:?}");
        changed
    });
    let earlier = metric("scorer = 'regex'; direction = 'maximize'");
    assert_eq!(
        forms::with_scorer(&stepped, Scorer::Regex, Some(&earlier)).direction(),
        Direction::Minimize
    );
    assert_eq!(
        forms::with_scorer(&metric("scorer = 'contains'"), Scorer::Cost, None).direction(),
        Direction::Minimize
    );
}

fn runner() -> TestRunner {
    let config = Config {
        failure_persistence: None,
        ..Config::with_cases(2000)
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

#[test]
fn any_text_equals_and_contains_itself_and_no_scorer_panics() {
    let texts = concat!(
        r#"([0-9 .,:/^=*()$%"'+e½²만천서울은不Aa\n-]"#,
        r"|\\frac\{|\\boxed\{|\}\{|\}|answer is |\PC){1,12}"
    );
    let exact = metric("scorer = 'exact_match'");
    let contains = metric("scorer = 'contains'");
    let numeric = metric("scorer = 'numeric'");
    let holds = |(text, other): (String, String)| {
        prop_assume!(text.contains(char::is_alphanumeric));
        for scorer in [&exact, &contains] {
            let said = scorer.try_output(&text, &text).unwrap().unwrap().sentence();
            prop_assert!(said.starts_with("Score: 1."), "{}", said);
        }
        for scorer in [&exact, &contains, &numeric] {
            prop_assert!(
                scorer.try_output(&other, &text).is_ok() && scorer.try_output(&other, "1").is_ok()
            );
        }
        Ok(())
    };
    runner().run(&(texts, texts), holds).unwrap();
}

#[test]
fn a_number_is_found_in_a_sentence_and_no_other_is() {
    let scorers = ["contains", "numeric"].map(|name| metric(&format!("scorer = '{name}'")));
    let holds = |(hundredths, other): (i32, i32)| {
        let written = (f64::from(hundredths) / 100.0).to_string();
        let sentence = format!("It comes to {written}.");
        for scorer in &scorers {
            let is_right = |label: &str| {
                scorer
                    .try_output(&sentence, label)
                    .unwrap()
                    .unwrap()
                    .sentence()
                    .starts_with("Score: 1.")
            };
            prop_assert!(is_right(&written));
            prop_assert_eq!(is_right(&other.to_string()), other * 100 == hundredths);
        }
        Ok(())
    };
    runner().run(&(-20_000..20_000, -99..99), holds).unwrap();
}

/// A message's default branch would describe a new scorer as another one. `translations` holds
/// Korean to the same branches.
#[test]
fn every_scorer_has_words_of_its_own() {
    let messages: [fn(String) -> String; 3] = [
        |scorer| tr!("scorer", scorer = scorer),
        |scorer| tr!("scorer-help", scorer = scorer),
        |scorer| {
            tr!(
                "method-scoring",
                scorer = scorer,
                metrics = "m",
                subject = "s"
            )
        },
    ];
    for message in messages {
        let mut texts = BTreeSet::new();
        for scorer in Scorer::ALL {
            assert!(texts.insert(message(code(scorer))), "{scorer:?}");
        }
        assert!(!texts.insert(message("with_no_branch".to_owned())));
    }
}
