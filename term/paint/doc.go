// Package paint turns frames into the bytes that show them on a terminal. It does no I/O, and knows
// nothing of what the pictures are of.
//
// A [Frame] holds pixels and text. A [Mode] says which colours and glyphs a terminal has. An
// [Encoder] is a small video codec that fits each frame into a budget of bytes.
package paint
