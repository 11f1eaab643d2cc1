// Package term shows moving pictures on a terminal and reads its keyboard and mouse. It knows
// nothing of what the pictures are of.
//
// An [App] draws pixels and text into a [paint.Frame]. A [Screen] runs it on a [Terminal], which is the
// process's own ([Local]) or the far end of any stream ([Remote]). Either way it is on a
// tcell.Screen, which takes the terminal over, decodes its input and restores it on every way out.
// A filter before tcell does only what tcell cannot: it takes out the replies that tell what the
// terminal can do, keeps key releases, and bounds the length and rate of input. A program sets
// [NeutralEnv] once before it makes a Screen.
//
// Bytes to the terminal are the scarce thing. Each frame ends with a question that the terminal
// answers, and the answers tell how fast the link is. The Screen then asks for frames no faster than
// they can be shown, and a [paint.Encoder] fits each into its share of the link. A slow link loses detail
// first and frames next, and never falls behind.
//
// Screens share nothing, so one process can run hundreds.
package term
