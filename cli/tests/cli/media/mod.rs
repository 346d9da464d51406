//! Images and audio on disk: in folders, beside tables, and in a study's folder.

mod paths;
mod study_folder;

use std::fs;

use crate::harness::{Lab, repository};

const PLAN: &str = "title = 'Made up'
made_up = true
conditions = [{ name = 'zebra', prompt = '' }, { name = 'horse', prompt = '' }]
metrics = [{ name = 'same', scorer = 'exact_match' }]
";

/// A sample with `zebra` in its metadata.
fn sample(name: &str) -> Vec<u8> {
    fs::read(repository(&format!("tests/fixtures/media/planted/{name}"))).unwrap()
}

/// A frozen study in `s` whose labels are an image, with a folder of outputs for each condition.
fn frozen(settings: &str) -> Lab {
    let lab = Lab::new();
    lab.write("plan.toml", format!("{PLAN}{settings}"));
    lab.write(
        "data/cases.csv",
        "case,input,label\n1,A cat,gold/1.webp\n2,A dog,gold\\1.WEBP\n",
    );
    lab.write("data/gold/1.webp", sample("webp-lossy.webp"));
    lab.write("zebra/1.png", sample("png-photo.png"));
    lab.write("zebra/2.JPG", sample("jpeg-photo.jpg"));
    lab.write("zebra/.DS_Store", "\0");
    lab.write("zebra/__MACOSX/._1.png", "\0");
    lab.write("horse/1.png", sample("png-photo.png"));
    lab.write("horse/2.wav", sample("wav-piped.wav"));
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s data/cases.csv",
        "freeze s",
    ]);
    lab
}
