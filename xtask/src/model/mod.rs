//! The small chat model that the real-server tests run: SmolLM2-135M-Instruct (Apache-2.0),
//! converted for llama.cpp.
//!
//! Its makers publish no GGUF file of it, and llama.cpp's own converter needs PyTorch.

mod gguf;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use safetensors::{Dtype, SafeTensors};
use serde_json::Value;

use self::gguf::{Gguf, NumberType};
use crate::setup::ToolCache;
use crate::shell::Run;

const SOURCE: &str = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main";

/// Each part of a tensor's name in the download, and in llama.cpp.
const TENSOR_NAMES: [(&str, &str); 12] = [
    ("model.embed_tokens", "token_embd"),
    ("model.norm", "output_norm"),
    ("model.layers", "blk"),
    ("input_layernorm", "attn_norm"),
    ("post_attention_layernorm", "ffn_norm"),
    ("self_attn.q_proj", "attn_q"),
    ("self_attn.k_proj", "attn_k"),
    ("self_attn.v_proj", "attn_v"),
    ("self_attn.o_proj", "attn_output"),
    ("mlp.gate_proj", "ffn_gate"),
    ("mlp.up_proj", "ffn_up"),
    ("mlp.down_proj", "ffn_down"),
];

/// Each size of the network, as the download and as llama.cpp call it.
const SIZES: [(&str, &str); 6] = [
    ("max_position_embeddings", "context_length"),
    ("hidden_size", "embedding_length"),
    ("num_hidden_layers", "block_count"),
    ("intermediate_size", "feed_forward_length"),
    ("num_attention_heads", "attention.head_count"),
    ("num_key_value_heads", "attention.head_count_kv"),
];

/// The path of the model, which is downloaded and converted the first time.
pub fn provide(llama_server: &Path) -> Result<PathBuf> {
    let cache = ToolCache::open()?.folder;
    let model = cache.join("smollm2-135m-instruct-q8_0.gguf");
    if model.exists() {
        return Ok(model);
    }

    fs::create_dir_all(&cache)?;
    let scratch = tempfile::tempdir_in(&cache)?;
    let converted = scratch.path().join("bf16.gguf");
    fs::write(&converted, convert(scratch.path())?)?;

    // With weights of 8 bits, the model writes about five times as fast as with bfloat16.
    let quantised = scratch.path().join("q8_0.gguf");
    let quantiser = llama_server.with_file_name(format!("llama-quantize{EXE_SUFFIX}"));
    Command::new(&quantiser)
        .args([&converted, &quantised])
        .arg("Q8_0")
        .answer()
        .with_context(|| format!("{} is missing, or failed", quantiser.display()))?;

    fs::rename(quantised, &model)?;
    Ok(model)
}

fn convert(scratch: &Path) -> Result<Vec<u8>> {
    let config = download_json("config.json", scratch)?;
    let mut gguf = Gguf::default();
    add_architecture(&mut gguf, &config)?;

    let tokenizer_config = download_json("tokenizer_config.json", scratch)?;
    let template = tokenizer_config["chat_template"].as_str();
    gguf.add_text(
        "tokenizer.chat_template",
        template.context("no chat template")?,
    );
    add_vocabulary(&mut gguf, &download_json("tokenizer.json", scratch)?)
        .context("the tokenizer has an unknown shape")?;

    let head_size = number(&config, "hidden_size")? / number(&config, "num_attention_heads")?;
    let weights = download("model.safetensors", scratch)?;
    add_weights(&mut gguf, &weights, head_size as usize)?;
    Ok(gguf.into_bytes())
}

fn download(name: &str, scratch: &Path) -> Result<Vec<u8>> {
    let path = scratch.join(name);
    Command::new("curl")
        .args(["--fail", "--location", "--silent", "--show-error"])
        .args(["--retry", "3", "--output"])
        .arg(&path)
        .arg(format!("{SOURCE}/{name}"))
        .run()?;
    Ok(fs::read(path)?)
}

fn download_json(name: &str, scratch: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&download(name, scratch)?)?)
}

fn number(config: &Value, name: &str) -> Result<f64> {
    config[name]
        .as_f64()
        .with_context(|| format!("the model's config has no {name}"))
}

fn add_architecture(gguf: &mut Gguf, config: &Value) -> Result<()> {
    gguf.add_text("general.architecture", "llama");
    for (name, key) in SIZES {
        gguf.add_count(&format!("llama.{key}"), number(config, name)? as u32);
    }

    let epsilon = number(config, "rms_norm_eps")? as f32;
    gguf.add_real("llama.attention.layer_norm_rms_epsilon", epsilon);
    gguf.add_real("llama.rope.freq_base", number(config, "rope_theta")? as f32);

    for name in ["bos_token_id", "eos_token_id"] {
        gguf.add_count(
            &format!("tokenizer.ggml.{name}"),
            number(config, name)? as u32,
        );
    }
    Ok(())
}

fn add_vocabulary(gguf: &mut Gguf, tokenizer: &Value) -> Option<()> {
    const PLAIN: i32 = 1;
    const CONTROL: i32 = 3;

    let mut tokens: Vec<_> = tokenizer["model"]["vocab"].as_object()?.iter().collect();
    tokens.sort_by_key(|(_, id)| id.as_u64());
    let control_tokens = tokenizer["added_tokens"].as_array()?;

    let mut texts = Vec::new();
    let mut types = Vec::new();
    for (text, id) in tokens {
        let is_control = control_tokens.iter().any(|token| token["id"] == *id);
        texts.push(text.as_str());
        types.push(if is_control { CONTROL } else { PLAIN });
    }

    let mut merges = Vec::new();
    for merge in tokenizer["model"]["merges"].as_array()? {
        merges.push(merge.as_str()?);
    }

    gguf.add_text("tokenizer.ggml.model", "gpt2");
    gguf.add_text("tokenizer.ggml.pre", "smollm");
    gguf.add_texts("tokenizer.ggml.tokens", &texts);
    gguf.add_integers("tokenizer.ggml.token_type", &types);
    gguf.add_texts("tokenizer.ggml.merges", &merges);
    Some(())
}

fn add_weights(gguf: &mut Gguf, file: &[u8], head_size: usize) -> Result<()> {
    for (mut name, tensor) in SafeTensors::deserialize(file)?.tensors() {
        ensure!(tensor.dtype() == Dtype::BF16, "{name} is not bfloat16");
        for (downloaded, wanted) in TENSOR_NAMES {
            name = name.replace(downloaded, wanted);
        }

        let shape = tensor.shape();
        if shape.len() == 1 {
            gguf.add_tensor(&name, shape, NumberType::F32, &widen(tensor.data()));
        } else if name.contains("attn_q") || name.contains("attn_k") {
            let data = interleave_halves(tensor.data(), 2 * shape[1], head_size);
            gguf.add_tensor(&name, shape, NumberType::Bf16, &data);
        } else {
            gguf.add_tensor(&name, shape, NumberType::Bf16, tensor.data());
        }
    }
    Ok(())
}

/// A bfloat16 is the upper half of a float.
fn widen(data: &[u8]) -> Vec<u8> {
    data.chunks(2)
        .flat_map(|half| [0, 0, half[0], half[1]])
        .collect()
}

/// llama.cpp rotates neighbouring rows of a head together, where the download pairs its two halves.
fn interleave_halves(data: &[u8], row_bytes: usize, head_size: usize) -> Vec<u8> {
    let mut interleaved = Vec::with_capacity(data.len());
    for head in data.chunks(head_size * row_bytes) {
        let (upper, lower) = head.split_at(head.len() / 2);
        for (first, second) in upper.chunks(row_bytes).zip(lower.chunks(row_bytes)) {
            interleaved.extend_from_slice(first);
            interleaved.extend_from_slice(second);
        }
    }
    interleaved
}
