//! `sealbook agree` on exports of questionnaires and crowd platforms, and on a row for each rater.

use serde_json::{Value, json};

use crate::harness::*;

const RATERS: usize = 5;
const ITEMS: usize = 6;
const QUALITY: [&str; 5] = ["Very poor", "Poor", "Fair", "Good", "Excellent"];

/// Made-up ratings from 1 to 5, of which each question has its own.
fn rating(question: usize, rater: usize, item: usize) -> usize {
    1 + (item * (question + 1) + usize::from((rater + item * item).is_multiple_of(3))) % 5
}

fn across(count: usize, cell: impl Fn(usize) -> String) -> String {
    (0..count).map(cell).collect::<Vec<_>>().join(",")
}

fn answers(question: usize, rater: usize) -> String {
    across(ITEMS, |item| rating(question, rater, item).to_string())
}

/// All but the raters' names.
fn figures(agreement: &Value) -> Value {
    let keys = "n raw_agreement fleiss_kappa gwet_ac1 alpha_nominal alpha_ordinal alpha_interval";
    let pairs = agreement["pairs"].as_array().unwrap().len();
    let mut figures = vec![json!(pairs)];
    figures.extend(keys.split(' ').map(|key| agreement[key].clone()));
    figures.into()
}

fn agree(text: &str, flags: &str) -> Value {
    let lab = Lab::new();
    lab.write("t.csv", text);
    lab.json(0, &format!("agree t.csv {flags}"))
}

fn notes(text: &str) -> String {
    let lab = Lab::new();
    lab.write("t.csv", text);
    lab.ok("agree t.csv").stderr
}

#[track_caller]
fn refusal(text: &str, flags: &str, cause: &str) -> String {
    let lab = Lab::new();
    lab.write("t.csv", text);
    lab.refuses(2, &format!("agree t.csv {flags}"), cause)
}

/// The figures of the same ratings in a plain long table.
fn plain(question: usize) -> Value {
    let long = table("item,rater,value", RATERS * ITEMS, |row| {
        let (rater, item) = (row / ITEMS, row % ITEMS);
        format!("i{item},r{rater},{}", rating(question, rater, item))
    });
    figures(&agree(&long, ""))
}

#[track_caller]
fn assert_one_question(text: &str, flags: &str) {
    assert_eq!(figures(&agree(text, flags)), plain(0), "{text}");
}

#[track_caller]
fn assert_two_questions(text: &str, names: [&str; 2]) {
    let found = agree(text, "");
    assert_ne!(plain(0), plain(1));
    for (question, name) in names.into_iter().enumerate() {
        let entries = found["questions"].as_array();
        let entry = entries.and_then(|all| all.iter().find(|entry| entry["question"] == name));
        let entry = entry.unwrap_or_else(|| panic!("no {name} in {found}"));
        assert_eq!(figures(&entry["agreement"]), plain(question), "{text}");
    }
}

#[test]
fn the_samples_give_their_right_values() {
    let lab = Lab::new();
    for (name, items, alpha) in [
        ("rater-rows", 12, 0.646128),
        ("qualtrics", 12, 0.761929),
        ("mturk", 24, 0.722085),
    ] {
        let path = repository(&format!("tests/fixtures/ratings/{name}.csv"));
        lab.write("t.csv", std::fs::read(path).unwrap());
        let found = lab.json(0, "agree t.csv");
        assert_eq!(found["n"], items);
        assert!((found["alpha_ordinal"].as_f64().unwrap() - alpha).abs() < 1e-6);
    }
}

fn rater_rows(corner: &str, id: &str, header: impl Fn(usize) -> String) -> String {
    let header = format!("{corner},{}", across(ITEMS, header));
    table(&header, RATERS, |rater| {
        format!("{id}{rater},{}", answers(0, rater))
    })
}

fn fruit(item: usize) -> String {
    ["fig", "pear", "plum", "lime", "kiwi", "date palm"][item].to_owned()
}

#[test]
fn rows_are_raters_where_a_name_says_so() {
    let numbered = |item| format!("item_{item}");
    let bare = table(&across(ITEMS, numbered), RATERS, |rater| answers(0, rater));
    let with_age = table(
        &format!("annotator,age,{},Comments", across(ITEMS, fruit)),
        RATERS,
        |rater| format!("a{rater},{},{},fine {rater}", 31 + rater, answers(0, rater)),
    );
    for text in [
        rater_rows("worker_id", "w", |item| format!("25{item}#1#0")),
        rater_rows("rater", "", fruit),
        rater_rows("Respondent", "", fruit),
        rater_rows("subject", "s", |item| format!("Q{item}")),
        rater_rows("id", "", numbered),
        rater_rows("", "", numbered),
        rater_rows("id", "coder_", fruit),
        bare,
        with_age,
    ] {
        assert_one_question(&text, "");
        assert_says(&notes(&text), "Raters: 5. Items: 6. Ratings: 30.");
    }
}

#[test]
fn an_unclear_orientation_is_refused_and_both_remedies_work() {
    for (corner, text) in [
        ("participant", rater_rows("participant", "p", fruit)),
        ("item", rater_rows("item", "rater", fruit)),
        ("id", rater_rows("id", "p", |item| format!("s{item}"))),
        (
            "Timestamp",
            rater_rows("Timestamp", "1/2/2024 10:00:0", fruit),
        ),
        ("item", rater_rows("item", "x", |item| format!("q{item}"))),
        (
            "ID",
            rater_rows("ID", "", |item| format!("{}?", fruit(item))),
        ),
    ] {
        let said = refusal(&text, "", "may name the raters");
        let as_raters = format!("--rater {corner}");
        let as_items = format!("--item {corner}");
        assert_says(&said, &as_raters);
        assert_says(&said, &as_items);
        assert_one_question(&text, &as_raters);
        assert_eq!(agree(&text, &as_items)["n"], RATERS);
    }
}

#[test]
fn the_raters_column_may_stand_anywhere() {
    let header = format!("{},participant", across(ITEMS, |item| format!("Q{item}")));
    let text = table(&header, RATERS, |rater| {
        format!("{},p{rater}", answers(0, rater))
    });
    assert_eq!(agree(&text, "")["pairs"][0]["a"], "p0");
}

#[test]
fn people_who_are_rated_stay_items() {
    let text = rater_rows("participant", "p", |rater| format!("rater{rater}"));
    assert_eq!(agree(&text, "")["n"], RATERS);
}

#[test]
fn a_summary_is_no_rater_and_no_item() {
    let text = rater_rows("rater", "r", fruit);
    refusal(&format!("{text}Mean,1,2,3,4,5,3\n"), "", "like a summary");
    let with_mean = table(
        &format!("rater,{},mean", across(ITEMS, fruit)),
        RATERS,
        |rater| format!("r{rater},{},3", answers(0, rater)),
    );
    refusal(&with_mean, "", "--ignore mean");
    assert_one_question(&with_mean, "--ignore mean");
}

/// With a question on gender that has the codes 1 and 2, a page timer and embedded data.
fn qualtrics(level: impl Fn(usize) -> String) -> String {
    let id = |name: &str| format!("\"{{\"\"ImportId\"\":\"\"{name}\"\"}}\"");
    let import_ids = ["startDate", "status", "finished", "_recordId", "QID1"].map(id);
    let header = format!(
        "StartDate,Status,Finished,ResponseId,Q1,{},T_Click Count,wave\n\
         Start Date,Response Type,Finished,Response ID,What is your gender?,{},Timing,wave\n\
         {},{},{},{}",
        across(ITEMS, |item| format!("Q2_{item}")),
        across(ITEMS, |item| format!("How clear? - {}", fruit(item))),
        import_ids.join(","),
        across(ITEMS, |item| id(&format!("QID2_{item}"))),
        id("QID3_CLICK_COUNT"),
        id("wave"),
    );
    table(&header, RATERS, |rater| {
        let answers = across(ITEMS, |item| level(rating(0, rater, item)));
        let code = 1 + rater % 2;
        format!("2025-03-01 10:00:00,0,1,R_{rater},{code},{answers},{code},{code}")
    })
}

#[test]
fn qualtrics_gives_the_same_in_numbers_and_in_choice_text() {
    assert_one_question(&qualtrics(|level| level.to_string()), "");
    assert_one_question(&qualtrics(|level| QUALITY[level - 1].to_owned()), "");
    let anchored = |level| match level {
        1 => "1 - Not at all".to_owned(),
        5 => "Very (5)".to_owned(),
        _ => level.to_string(),
    };
    assert_one_question(&qualtrics(anchored), "");
}

#[test]
fn qualtrics_is_read_as_utf16_with_tabs_and_without_its_ids() {
    let text = qualtrics(|level| level.to_string());
    let mut bytes = vec![0xff, 0xfe];
    bytes.extend(
        text.replace(',', "\t")
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    let lab = Lab::new();
    lab.write("t.tsv", bytes);
    assert_eq!(figures(&lab.json(0, "agree t.tsv")), plain(0));

    let lines = text.lines().filter(|line| !line.contains("ImportId"));
    assert_one_question(&lines.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn previews_and_unfinished_responses_do_not_count() {
    let text = qualtrics(|level| level.to_string());
    let others = [
        "1,1",
        "Survey Preview,True",
        "8,1",
        "0,0",
        "IP Address,False",
    ];
    let others = others.map(|state| format!("2025-03-02 10:00:00,{state},R_x,1,5,5,5,5,5,5,1,1\n"));
    let mixed = format!("{text}{}", others.concat());
    assert_one_question(&mixed, "");
    assert_says(&notes(&mixed), "previews, tests and spam, left out: 3");
    assert_says(&notes(&mixed), "unfinished responses, left out: 2");
    refusal(&text.replace(",0,1,R_", ",0,0,R_"), "", "every response");
}

#[test]
fn the_code_for_no_answer_is_missing() {
    let with = |code: &'static str| {
        qualtrics(move |level| match level {
            3 => code.to_owned(),
            _ => level.to_string(),
        })
    };
    assert_eq!(agree(&with("-99"), ""), agree(&with(""), ""));
}

fn form(header: &str, row: impl Fn(usize) -> String) -> String {
    table(&format!("Zeitstempel,{header}"), RATERS, |rater| {
        format!("12.01.2023 11:23:56,{}", row(rater))
    })
}

#[test]
fn a_google_form_may_repeat_its_title_and_ask_other_things() {
    let header = format!(
        "Do you agree to take part?,{},Anything else to say?",
        across(ITEMS, |_| "Which is better?".to_owned())
    );
    let text = form(&header, |rater| {
        let label = |item| {
            let level = rating(0, rater, item);
            format!("{level} - {}", QUALITY[level - 1])
        };
        format!("Yes,{},remark {rater}", across(ITEMS, label))
    });
    assert_one_question(&text, "");
}

#[test]
fn consent_is_no_item_even_on_the_items_scale() {
    let header = format!("Do you consent?,{}", across(ITEMS, fruit));
    assert_one_question(
        &form(&header, |rater| format!("1,{}", answers(0, rater))),
        "",
    );
}

#[test]
fn a_form_may_be_sent_once_for_each_item() {
    let header = "Timestamp,Your name,Which text did you rate?,Fluent?,Correct?";
    let text = table(header, RATERS * ITEMS, |index| {
        let (rater, item) = (index / ITEMS, index % ITEMS);
        let ratings = across(2, |question| rating(question, rater, item).to_string());
        format!("1/2/2024 10:00:00,r{rater},{item},{ratings}")
    });
    assert_two_questions(&text, ["Fluent?", "Correct?"]);
}

#[test]
fn an_address_names_the_rater_and_a_second_response_is_refused() {
    let header = format!("Email,{}", across(ITEMS, |item| format!("Clear? [{item}]")));
    let text = form(&header, |rater| {
        format!("p{rater}@example.org,{}", answers(0, rater))
    });
    assert_eq!(agree(&text, "")["pairs"][0]["a"], "p0@example.org");
    let twice = text.replace("p1@", "p0@");
    refusal(&twice, "", "--ignore Email");
    assert_one_question(&twice, "--ignore Email");
}

#[test]
fn a_forms_questions_are_measured_apart_whichever_way_its_grids_run() {
    type Title = fn(&str, usize) -> String;
    let titles: [(Title, [&str; 2]); 3] = [
        (
            |asked, item| format!("{asked} [{}]", fruit(item)),
            ["Fluent", "Correct"],
        ),
        (
            |asked, item| format!("{} [{asked}]", fruit(item)),
            ["Fluent", "Correct"],
        ),
        (
            |asked, item| format!("{asked} is text {item}?"),
            ["Fluent is text #?", "Correct is text #?"],
        ),
    ];
    for (title, names) in titles {
        let header = ["Fluent", "Correct"].map(|asked| across(ITEMS, |item| title(asked, item)));
        let text = form(&header.join(","), |rater| {
            format!("{},{}", answers(0, rater), answers(1, rater))
        });
        assert_two_questions(&text, names);
        assert_eq!(
            agree(&text, "")["questions"][2]["agreement"]["n"],
            2 * ITEMS
        );
        assert_one_question(&text, "--question fluent");
        refusal(&text, "--question polite", "the questions are Fluent");
    }
}

fn batch(fields: &str, row: impl Fn(usize, usize) -> String) -> String {
    let header = format!("HITId,WorkerId,AssignmentStatus,WorkTimeInSeconds,Input.text,{fields}");
    table(&header, RATERS * ITEMS, |index| {
        let (rater, item) = (index / ITEMS, index % ITEMS);
        let answers = row(rater, item);
        format!("H{item},W{rater},Approved,{index},text {item},{answers}")
    })
}

#[test]
fn a_batch_leaves_out_rejected_work_remarks_and_timers() {
    let fields = "Answer.grade,Answer.comment,Answer.workTime,Answer.submit,Approve,Reject";
    let text = batch(fields, |rater, item| {
        let comment = ["{}", "none", "good"][(rater + item) % 3];
        format!(
            "{},{comment},{},Submit",
            rating(0, rater, item),
            rater + item
        )
    });
    let rejected =
        "H0,W8,Rejected,1,text 0,5,,1,Submit\nH1,W9,Submitted,1,text 1,5,,1,Submit,,spam";
    let mixed = format!("{text}{rejected}\n");
    assert_one_question(&mixed, "");
    assert_says(&notes(&mixed), "rejected assignments, left out: 2");
    refusal(
        &text.replace("Approved", "Rejected"),
        "",
        "every assignment",
    );
}

#[test]
fn a_batchs_questions_may_be_values_buttons_or_json() {
    let names = ["fluency", "adequacy"];
    let values = batch("Answer.fluency,Answer.adequacy", |rater, item| {
        across(2, |question| rating(question, rater, item).to_string())
    });
    assert_two_questions(&values, names);
    assert_two_questions(&values.to_lowercase(), names);
    assert_one_question(&values, "--value Answer.fluency");
    assert_one_question(&values, "--question fluency");

    for pattern in ["Answer.Q.L", "Answer.Q_L.on"] {
        let field = |index: usize| {
            let level = (1 + index % 5).to_string();
            pattern.replace('Q', names[index / 5]).replace('L', &level)
        };
        let buttons = batch(&across(10, field), |rater, item| {
            across(10, |index| {
                (rating(index / 5, rater, item) == 1 + index % 5).to_string()
            })
        });
        assert_two_questions(&buttons, names);
    }

    let packed = batch("Answer.taskAnswers", |rater, item| {
        let mut form = json!({"adequacy": rating(1, rater, item)});
        for level in 1..=5 {
            form["fluency"][level.to_string()] = (rating(0, rater, item) == level).into();
        }
        format!("\"{}\"", json!([form]).to_string().replace('"', "\"\""))
    });
    assert_two_questions(&packed, names);
    refusal(&packed.replacen("}]", "", 1), "", "row 2");
}

#[test]
fn check_boxes_are_not_one_choice() {
    let text = batch("Answer.faults.typo,Answer.faults.lie", |rater, item| {
        format!("{},{}", item % 2 == 0, (rater + item) % 3 == 0)
    });
    assert_eq!(agree(&text, "")["questions"].as_array().unwrap().len(), 2);
}

#[test]
fn a_task_may_hold_several_items() {
    let header = format!(
        "HITId,WorkerId,{},{}",
        across(3, |item| format!("Input.text{item}")),
        across(3, |item| format!("Answer.grade{item}"))
    );
    let text = table(&header, 2 * RATERS, |index| {
        let (rater, hit) = (index / 2, index % 2);
        let grades = across(3, |item| rating(0, rater, 3 * hit + item).to_string());
        format!("H{hit},W{rater},a{hit},b,c,{grades}")
    });
    assert_one_question(&text, "");
}

#[test]
fn a_long_table_may_have_several_questions_and_a_system_for_each_item() {
    let item = |index: usize| format!("d{},{}", index % ITEMS / 2, ["old", "new"][index % 2]);
    let header = "sentence_id,system_id,annotator,source,fluency,adequacy";
    let columns = table(header, RATERS * ITEMS, |index| {
        let rater = index / ITEMS;
        let ratings = across(2, |question| {
            rating(question, rater, index % ITEMS).to_string()
        });
        format!("{},r{rater},web,{ratings}", item(index))
    });
    assert_two_questions(&columns, ["fluency", "adequacy"]);
    assert_eq!(
        agree(&columns, "")["questions"].as_array().unwrap().len(),
        2
    );

    let header = "doc_id,model,participant,aspect,rating";
    let rows = table(header, 2 * RATERS * ITEMS, |index| {
        let (question, rater) = (index / ITEMS % 2, index / ITEMS / 2);
        let value = rating(question, rater, index % ITEMS);
        let aspect = ["fluency", "meaning"][question];
        format!("{},r{rater},{aspect},{value}", item(index))
    });
    assert_two_questions(&rows, ["fluency", "meaning"]);
}

#[test]
fn uneven_levels_keep_their_distances() {
    let text = "item,a,b\nv,1,2\nw,2,5\nx,5,10\ny,10,10\nz,1,1\n";
    let found = agree(text, "");
    // The raters differ by 1, 3, 5, 0 and 0. Over all 25 pairings the distances add up to 105, and
    // their squares to 741. The ten ratings have squared deviations of 140.1.
    assert_close(&found["pairs"][0]["kappa_linear"], 1.0 - 9.0 * 5.0 / 105.0);
    assert_close(
        &found["pairs"][0]["kappa_quadratic"],
        1.0 - 35.0 * 5.0 / 741.0,
    );
    assert_close(&found["alpha_interval"], 1.0 - 7.0 / (2.0 * 140.1 / 9.0));

    let lab = Lab::new();
    lab.write("t.csv", text);
    let said = lab.ok("agree t.csv --scale 1,2,5,10").stderr;
    assert_says(&said, "not evenly spaced");
}

#[test]
fn one_number_with_two_wordings_is_no_level() {
    let text = "item,a,b\nx,2 - both good,2 - both bad\ny,1 - first,1 - first\n";
    assert_has(
        &agree(text, ""),
        json!({"raw_agreement": 0.5, "alpha_ordinal": null}),
    );
}

#[test]
fn a_crowd_may_be_larger_than_a_panel() {
    let crowd = table("HITId,WorkerId,Answer.grade", 210, |index| {
        format!("H{},W{index},{}", index / 2, index / 2 % 3)
    });
    assert_has(&agree(&crowd, ""), json!({"n": 105, "alpha_ordinal": 1.0}));
    let panel = crowd.replace("HITId,WorkerId,Answer.grade", "item,rater,value");
    refusal(&panel, "", "2 to 200 raters");
}

#[test]
fn the_text_of_many_raters_is_short() {
    let header = format!("worker,{}", across(ITEMS, fruit));
    let lab = Lab::new();
    let text = table(&header, 14, |rater| {
        format!("w{rater},{}", answers(0, rater))
    });
    lab.write("t.csv", text);
    let said = lab.ok("agree t.csv").stdout;
    assert_says(&said, "the 15 of 91 pairs");
    assert!(said.lines().count() < 50, "{said}");
}
