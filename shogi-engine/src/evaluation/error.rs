//! Why a network's file is refused.

use std::{fmt, io};

use serde::ser::{Serialize, SerializeMap, Serializer};
use shogi_core::{Glossary, Localize};

/// Why a file is not a usable [`Network`](crate::Network).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is of no kind that is known.
    #[error("not a network: it is neither a file from shogi-train nor an nn.bin")]
    NotANetwork,
    /// The file is one of ours with this version, which is from a later release.
    #[error("the network has version {0}, which this engine cannot read")]
    UnknownVersion(u32),
    /// The file ends after this many bytes.
    #[error("the network is cut short: it ends after {0} bytes")]
    Truncated(usize),
    /// The file goes on after the network.
    #[error("the network is damaged: it has extra bytes at its end")]
    TooLong,
    /// The contents do not match their checksum.
    #[error("the network is damaged: its checksum does not match")]
    Checksum,
    /// The file is of a known kind that the engine cannot run, such as `SFNN` or `ONNX`.
    #[error("{0} networks are not supported: use a K-P or HalfKP nn.bin")]
    Unsupported(String),
    /// The file is an archive of this kind.
    #[error("the file is a {0} archive: unpack the network first")]
    Archive(&'static str),
    /// The file is an `nn.bin` whose size fits neither its description nor any known shape.
    #[error("the nn.bin is damaged, or of an unknown shape: none has its size")]
    UnknownShape,
}

impl NetworkError {
    /// A name for the kind of error that never changes, such as `truncated`.
    pub fn code(&self) -> &'static str {
        match self {
            NetworkError::Io(_) => "io",
            NetworkError::NotANetwork => "not-a-network",
            NetworkError::UnknownVersion(_) => "unknown-version",
            NetworkError::Truncated(_) => "truncated",
            NetworkError::TooLong => "too-long",
            NetworkError::Checksum => "checksum",
            NetworkError::Unsupported(_) => "unsupported",
            NetworkError::Archive(_) => "archive",
            NetworkError::UnknownShape => "unknown-shape",
        }
    }
}

impl Serialize for NetworkError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("code", self.code())?;
        match self {
            NetworkError::Io(why) => map.serialize_entry("message", &why.to_string())?,
            NetworkError::UnknownVersion(version) => map.serialize_entry("version", version)?,
            NetworkError::Truncated(bytes) => map.serialize_entry("bytes", bytes)?,
            NetworkError::Unsupported(kind) => map.serialize_entry("kind", kind)?,
            NetworkError::Archive(kind) => map.serialize_entry("kind", kind)?,
            _ => {}
        }
        map.end()
    }
}

impl Localize for NetworkError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match self {
            NetworkError::Io(why) => write!(f, "読み込めません（{why}）"),
            NetworkError::NotANetwork => f.write_str("評価関数のファイルではありません"),
            NetworkError::UnknownVersion(it) => {
                write!(f, "バージョン{it}の評価関数には対応していません")
            }
            NetworkError::Truncated(bytes) => write!(f, "評価関数が{bytes}バイトで途切れています"),
            NetworkError::TooLong => f.write_str("評価関数の末尾に余分なデータがあります"),
            NetworkError::Checksum => f.write_str("評価関数のチェックサムが合いません"),
            NetworkError::Unsupported(kind) => {
                write!(
                    f,
                    "{kind}の評価関数には対応していません。K-PかHalfKPのnn.binを使ってください"
                )
            }
            NetworkError::Archive(kind) => {
                write!(f, "{kind}の圧縮ファイルです。先に展開してください")
            }
            NetworkError::UnknownShape => f.write_str("nn.binが壊れているか、未知の構成です"),
        }
    }
}
