package source

import (
	"errors"
	"fmt"
	"math"
	"strconv"
)

// MaxNumber is the largest magnitude that a number in a file may have.
const MaxNumber = 1e9

// Number parses a finite number no larger than MaxNumber. Its error is a cause, without a place.
func Number(token string) (float64, error) {
	n, err := strconv.ParseFloat(token, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(n) {
		return 0, fmt.Errorf("%s is not a number", Quote(token))
	}
	if math.Abs(n) > MaxNumber {
		return 0, fmt.Errorf("%s is beyond the limit of %g", Quote(token), MaxNumber)
	}
	return n, nil
}
