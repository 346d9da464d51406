//! As much of GGUF, llama.cpp's model format, as the test model needs.

const VERSION: u32 = 3;
const ALIGNMENT: usize = 32;

// The format's codes for the type of a setting.
const U32: u32 = 4;
const I32: u32 = 5;
const F32: u32 = 6;
const TEXT: u32 = 8;
const LIST: u32 = 9;

/// A model file that is being put together: settings by key, and tensors by name.
#[derive(Default)]
pub struct Gguf {
    settings: Vec<Vec<u8>>,
    tensor_headers: Vec<Vec<u8>>,
    tensor_data: Vec<u8>,
}

/// The type of a tensor's numbers, with the format's code for it.
pub enum NumberType {
    F32 = 0,
    Bf16 = 30,
}

impl Gguf {
    pub fn add_count(&mut self, key: &str, value: u32) {
        self.add_setting(key, U32, &value.to_le_bytes());
    }

    pub fn add_real(&mut self, key: &str, value: f32) {
        self.add_setting(key, F32, &value.to_le_bytes());
    }

    pub fn add_text(&mut self, key: &str, value: &str) {
        self.add_setting(key, TEXT, &encode_text(value));
    }

    pub fn add_texts(&mut self, key: &str, values: &[&str]) {
        let items = values.iter().map(|value| encode_text(value));
        self.add_list(key, TEXT, items.collect());
    }

    pub fn add_integers(&mut self, key: &str, values: &[i32]) {
        let items = values.iter().map(|value| value.to_le_bytes().to_vec());
        self.add_list(key, I32, items.collect());
    }

    /// `shape` has the outermost dimension first, which the format stores last.
    pub fn add_tensor(&mut self, name: &str, shape: &[usize], numbers: NumberType, data: &[u8]) {
        let mut header = encode_text(name);
        header.extend((shape.len() as u32).to_le_bytes());
        for &size in shape.iter().rev() {
            header.extend(encode_size(size));
        }
        header.extend((numbers as u32).to_le_bytes());
        header.extend(encode_size(self.tensor_data.len()));
        self.tensor_headers.push(header);

        self.tensor_data.extend_from_slice(data);
        align(&mut self.tensor_data);
    }

    /// The whole file.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = b"GGUF".to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(encode_size(self.tensor_headers.len()));
        bytes.extend(encode_size(self.settings.len()));
        bytes.extend(self.settings.concat());
        bytes.extend(self.tensor_headers.concat());
        align(&mut bytes);

        bytes.extend(self.tensor_data);
        bytes
    }

    fn add_list(&mut self, key: &str, item_type: u32, items: Vec<Vec<u8>>) {
        let mut list = item_type.to_le_bytes().to_vec();
        list.extend(encode_size(items.len()));
        list.extend(items.concat());
        self.add_setting(key, LIST, &list);
    }

    fn add_setting(&mut self, key: &str, value_type: u32, value: &[u8]) {
        let mut setting = encode_text(key);
        setting.extend(value_type.to_le_bytes());
        setting.extend(value);
        self.settings.push(setting);
    }
}

fn encode_size(size: usize) -> [u8; 8] {
    (size as u64).to_le_bytes()
}

fn encode_text(text: &str) -> Vec<u8> {
    [&encode_size(text.len()), text.as_bytes()].concat()
}

fn align(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
}
