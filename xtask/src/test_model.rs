//! The small chat model that the real-server test runs: SmolLM2-135M-Instruct (Apache-2.0), converted for llama.cpp.
//!
//! Its makers publish no GGUF file of it, and llama.cpp's own converter needs PyTorch.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use safetensors::{Dtype, SafeTensors};
use serde_json::Value;

use crate::gguf::{Gguf, Kind};
use crate::shell::Run;

const SOURCE: &str = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main";

/// Each part of a tensor's name in the download, and in llama.cpp.
const NAMES: [(&str, &str); 12] = [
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

const SIZES: [(&str, &str); 6] = [
    ("max_position_embeddings", "context_length"),
    ("hidden_size", "embedding_length"),
    ("num_hidden_layers", "block_count"),
    ("intermediate_size", "feed_forward_length"),
    ("num_attention_heads", "attention.head_count"),
    ("num_key_value_heads", "attention.head_count_kv"),
];

pub fn provide(cache: &Path) -> Result<PathBuf> {
    let (path, draft) = (
        cache.join("smollm2-135m-instruct.gguf"),
        cache.join("download"),
    );
    if path.exists() {
        return Ok(path);
    }
    let fetch = |name: &str| -> Result<Vec<u8>> {
        let flags = [
            "--fail",
            "--location",
            "--silent",
            "--show-error",
            "--retry",
            "3",
            "--create-dirs",
            "--output",
        ];
        Command::new("curl")
            .args(flags)
            .arg(&draft)
            .arg(format!("{SOURCE}/{name}"))
            .run()?;
        Ok(fs::read(&draft)?)
    };
    let json = |name| Ok::<Value, anyhow::Error>(serde_json::from_slice(&fetch(name)?)?);
    let (config, mut gguf) = (json("config.json")?, Gguf::default());
    let number = |name: &str| {
        config[name]
            .as_f64()
            .with_context(|| format!("the model's config has no {name}"))
    };

    gguf.text("general.architecture", "llama");
    for (name, key) in SIZES {
        gguf.count(&format!("llama.{key}"), number(name)? as u32);
    }
    gguf.real(
        "llama.attention.layer_norm_rms_epsilon",
        number("rms_norm_eps")? as f32,
    );
    gguf.real("llama.rope.freq_base", number("rope_theta")? as f32);
    for name in ["bos_token_id", "eos_token_id"] {
        gguf.count(&format!("tokenizer.ggml.{name}"), number(name)? as u32);
    }
    let template = json("tokenizer_config.json")?;
    gguf.text(
        "tokenizer.chat_template",
        template["chat_template"]
            .as_str()
            .context("no chat template")?,
    );
    add_vocabulary(&mut gguf, &json("tokenizer.json")?)
        .context("the tokenizer has an unknown shape")?;
    let head_size = (number("hidden_size")? / number("num_attention_heads")?) as usize;
    add_weights(&mut gguf, &fetch("model.safetensors")?, head_size)?;

    fs::write(&draft, gguf.into_bytes())?;
    fs::rename(draft, &path)?;
    Ok(path)
}

fn add_vocabulary(gguf: &mut Gguf, tokenizer: &Value) -> Option<()> {
    const PLAIN: i32 = 1;
    const CONTROL: i32 = 3;
    let mut tokens: Vec<(&String, &Value)> =
        tokenizer["model"]["vocab"].as_object()?.iter().collect();
    tokens.sort_by_key(|(_, id)| id.as_u64());
    let special = tokenizer["added_tokens"].as_array()?;
    let kind = |id: &Value| {
        if special.iter().any(|token| token["id"] == *id) {
            CONTROL
        } else {
            PLAIN
        }
    };
    let merges: Option<Vec<&str>> = tokenizer["model"]["merges"]
        .as_array()?
        .iter()
        .map(Value::as_str)
        .collect();
    gguf.text("tokenizer.ggml.model", "gpt2");
    gguf.text("tokenizer.ggml.pre", "smollm");
    gguf.texts(
        "tokenizer.ggml.tokens",
        &tokens
            .iter()
            .map(|(text, _)| text.as_str())
            .collect::<Vec<_>>(),
    );
    gguf.integers(
        "tokenizer.ggml.token_type",
        &tokens.iter().map(|(_, id)| kind(id)).collect::<Vec<_>>(),
    );
    gguf.texts("tokenizer.ggml.merges", &merges?);
    Some(())
}

fn add_weights(gguf: &mut Gguf, file: &[u8], head_size: usize) -> Result<()> {
    for (name, tensor) in SafeTensors::deserialize(file)?.tensors() {
        ensure!(tensor.dtype() == Dtype::BF16, "{name} is not bfloat16");
        let name = NAMES
            .iter()
            .fold(name, |name, (theirs, ours)| name.replace(theirs, ours));
        let (shape, data) = (tensor.shape(), tensor.data());
        match shape {
            // A bfloat16 is the upper half of a float.
            [_] => gguf.tensor(
                &name,
                shape,
                Kind::F32,
                data.chunks(2).flat_map(|half| [0, 0, half[0], half[1]]),
            ),
            // llama.cpp rotates neighbouring rows of a head together, where the download pairs its two halves.
            [_, width] if name.contains("attn_q") || name.contains("attn_k") => {
                let rows: Vec<&[u8]> = data.chunks(2 * width).collect();
                let paired = rows
                    .chunks(head_size)
                    .flat_map(|head| head.iter().zip(&head[head_size / 2..]));
                gguf.tensor(
                    &name,
                    shape,
                    Kind::Bf16,
                    paired.flat_map(|(first, second)| [*first, *second].concat()),
                );
            }
            _ => gguf.tensor(&name, shape, Kind::Bf16, data.iter().copied()),
        }
    }
    Ok(())
}
