//! Which columns of a table of ratings are raters, and what makes an item.

use sealbook_core::view::{AgreeOptions, AgreementReport};
use sealbook_core::{Result, Source, view};
use sealbook_import::ColumnRole;
use sealbook_study::run::rating::Agreement;

use crate::harness::*;

const ITEMS: usize = 24;
const NUMBERS: [&str; 3] = ["1", "2", "3"];
const WORDS: [&str; 3] = ["good", "bad", "mixed"];

fn agree(files: &[Source]) -> Result<Agreement> {
    Ok(AgreementReport::of_files(files, &AgreeOptions::default(), &mut |_| {})?.agreement)
}

/// Ann's and Bob's ratings of an item. They differ on one in four.
fn ratings(scale: [&str; 3], item: usize) -> [&str; 2] {
    [
        scale[item % 3],
        scale[(item + usize::from(item % 4 == 1)) % 3],
    ]
}

fn plain(scale: [&str; 3]) -> Agreement {
    let found = agree(&[table("item,Ann,Bob", ITEMS, |i| {
        format!("i{i},{}", ratings(scale, i).join(","))
    })])
    .unwrap();
    assert_close(found.to_json()["raw_agreement"].as_f64(), 0.75);
    found
}

fn with_column(scale: [&str; 3], name: &str, cell: impl Fn(usize) -> String) -> Source {
    table(&format!("item,{name},Ann,Bob"), ITEMS, |i| {
        format!("i{i},{},{}", cell(i), ratings(scale, i).join(","))
    })
}

#[test]
fn a_column_that_describes_the_item_is_no_rater() {
    type CellText = fn(usize) -> String;
    let columns: [(&str, CellText); 7] = [
        ("model", |i| format!("gpt-{}", i % 2)),
        ("category", |i| ["maths", "law"][i % 2].to_owned()),
        ("length", |i| (1 + i % 5).to_string()),
        ("year", |i| (2020 + i % 3).to_string()),
        ("sureness", |i| format!("0.{}", 50 + i)),
        ("seed", |i| (1 + i % 2).to_string()),
        ("source,size", |i| format!("web,{}", 300 + i)),
    ];
    for scale in [NUMBERS, WORDS] {
        for (name, cell) in columns {
            assert_eq!(
                agree(&[with_column(scale, name, cell)]).unwrap(),
                plain(scale),
                "{name}"
            );
        }
    }
}

#[test]
fn a_rater_who_disagrees_or_is_a_model_or_was_chosen_stays() {
    let raters = [
        with_column(NUMBERS, "Cy", |_| "5".to_owned()),
        with_column(NUMBERS, "model", |i| NUMBERS[i / 2 % 3].to_owned()),
        with_column(WORDS, "Cy", |i| ["bad", "awful"][i % 2].to_owned()),
    ];
    for ratings in raters {
        assert_eq!(agree(&[ratings]).unwrap().pairs.len(), 3);
    }
    let mut options = AgreeOptions::default();
    view::forms::assign(&mut options.choices, "length", ColumnRole::Rating);
    let chosen = with_column(NUMBERS, "length", |i| NUMBERS[i % 2].to_owned());
    assert_eq!(
        AgreementReport::of_files(&[chosen], &options, &mut |_| {})
            .unwrap()
            .agreement
            .pairs
            .len(),
        3
    );
}

#[test]
fn each_systems_output_for_a_case_is_an_item() {
    let item = |i: usize| format!("c{},{}", i / 2, i % 2);
    let of_rater = |i: usize, rater: usize| ratings(NUMBERS, i)[rater];
    for column in ["model", "replicate"] {
        let long = table(
            &format!("case_id,{column},rater,rating"),
            2 * ITEMS,
            |row| {
                format!(
                    "{},{},{}",
                    item(row / 2),
                    ["Ann", "Bob"][row % 2],
                    of_rater(row / 2, row % 2)
                )
            },
        );
        let wide = table(&format!("case_id,{column},Ann,Bob"), ITEMS, |i| {
            format!("{},{}", item(i), ratings(NUMBERS, i).join(","))
        });
        let ann = table(&format!("case_id,{column},rating"), ITEMS, |i| {
            format!("{},{}", item(i), of_rater(i, 0))
        });
        let bob = table(&format!("{column},case_id,rating"), ITEMS, |i| {
            format!("{},c{},{}", i % 2, i / 2, of_rater(i, 1))
        });
        let each = vec![
            Source::new("Ann.csv", ann.bytes),
            Source::new("Bob.csv", bob.bytes),
        ];
        for files in [vec![long], vec![wide], each] {
            assert_eq!(agree(&files).unwrap(), plain(NUMBERS), "{column}");
        }
    }
}

#[test]
fn a_raters_own_model_is_no_part_of_the_item() {
    let long = table("item,model,rater,rating", 2 * ITEMS, |row| {
        format!(
            "i{},{},{}",
            row / 2,
            ["x,Ann", "y,Bob"][row % 2],
            ratings(NUMBERS, row / 2)[row % 2]
        )
    });
    assert_eq!(agree(&[long]).unwrap(), plain(NUMBERS));
}

#[test]
fn with_raters_alone_each_row_is_an_item_but_unnamed_ids_are_asked_about() {
    for scale in [NUMBERS, WORDS] {
        assert_eq!(
            agree(&[table("Ann,Bob", ITEMS, |i| ratings(scale, i).join(","))]).unwrap(),
            plain(scale)
        );
    }
    let numbered = table("doc,Ann,Bob", 5, |i| {
        format!("{i},{}", ratings(NUMBERS, i).join(","))
    });
    assert_eq!(agree(&[numbered]).unwrap_err().code, "column-missing");
}
