//! chat_notices
