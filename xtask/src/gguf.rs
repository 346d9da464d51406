//! As much of GGUF, llama.cpp's model format, as the test model needs.

const VERSION: u32 = 3;
const ALIGNMENT: usize = 32;

const U32: u32 = 4;
const I32: u32 = 5;
const F32: u32 = 6;
const TEXT: u32 = 8;
const LIST: u32 = 9;

pub enum Kind {
    F32 = 0,
    Bf16 = 30,
}

#[derive(Default)]
pub struct Gguf {
    settings: Vec<Vec<u8>>,
    tensors: Vec<Vec<u8>>,
    data: Vec<u8>,
}

impl Gguf {
    pub fn count(&mut self, key: &str, value: u32) {
        self.setting(key, U32, &value.to_le_bytes());
    }

    pub fn real(&mut self, key: &str, value: f32) {
        self.setting(key, F32, &value.to_le_bytes());
    }

    pub fn text(&mut self, key: &str, value: &str) {
        self.setting(key, TEXT, &text(value));
    }

    pub fn texts(&mut self, key: &str, values: &[&str]) {
        self.list(key, TEXT, values.iter().map(|value| text(value)).collect());
    }

    pub fn integers(&mut self, key: &str, values: &[i32]) {
        self.list(
            key,
            I32,
            values
                .iter()
                .map(|value| value.to_le_bytes().into())
                .collect(),
        );
    }

    pub fn tensor(
        &mut self,
        name: &str,
        shape: &[usize],
        kind: Kind,
        bytes: impl Iterator<Item = u8>,
    ) {
        let sizes: Vec<u8> = shape.iter().rev().flat_map(|size| long(*size)).collect();
        let [rank, kind] = [shape.len() as u32, kind as u32].map(u32::to_le_bytes);
        self.tensors.push(
            [
                &text(name)[..],
                &rank,
                &sizes,
                &kind,
                &long(self.data.len()),
            ]
            .concat(),
        );
        self.data.extend(bytes);
        align(&mut self.data);
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let start = [
            &b"GGUF"[..],
            &VERSION.to_le_bytes(),
            &long(self.tensors.len()),
            &long(self.settings.len()),
        ];
        let mut bytes = [
            start.concat(),
            self.settings.concat(),
            self.tensors.concat(),
        ]
        .concat();
        align(&mut bytes);
        [bytes, self.data].concat()
    }

    fn list(&mut self, key: &str, kind: u32, items: Vec<Vec<u8>>) {
        self.setting(
            key,
            LIST,
            &[&kind.to_le_bytes()[..], &long(items.len()), &items.concat()].concat(),
        );
    }

    fn setting(&mut self, key: &str, kind: u32, value: &[u8]) {
        self.settings
            .push([&text(key)[..], &kind.to_le_bytes(), value].concat());
    }
}

fn long(number: usize) -> [u8; 8] {
    (number as u64).to_le_bytes()
}

fn text(text: &str) -> Vec<u8> {
    [&long(text.len())[..], text.as_bytes()].concat()
}

fn align(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
}
