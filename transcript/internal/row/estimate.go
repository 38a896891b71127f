package row

// The estimator's constants. docs/figures.md gives its measured error.
const (
	BytesPerToken       = 3.3
	ResultBytesPerToken = 3.1
	CallTokens          = 80 // the framing of a call and its result
	ResultTokens        = 15 // the framing of a result alone
	ImageTokens         = 1600
	DocumentBytes       = 16 // bytes of base64 per token of a PDF
)

// Estimate is about how many tokens a text takes.
func Estimate(text string) int { return int(TokensIn(len(text), BytesPerToken)) }

// TokensIn is about how many tokens a length in bytes takes.
func TokensIn(length int, perToken float64) int32 { return int32(float64(length)/perToken + 0.999) }

// OwnEstimate is the size of a row without its result, going by its text.
func OwnEstimate(r *Row) int { return int(r.ownEstimate) }

// Estimated is the size of a row in the context, going by its text.
func Estimated(r *Row) int {
	details := DetailsOf(r)
	switch {
	case !r.Cleared:
		return int(r.ownEstimate + details.ResultEstimate)
	case details.Stub != nil:
		return int(r.ownEstimate + details.Stub.Estimate)
	}
	return int(r.ownEstimate) + ResultTokens
}
