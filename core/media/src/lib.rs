//! Images and audio: what they are, whether they are whole, and the same without their metadata.
