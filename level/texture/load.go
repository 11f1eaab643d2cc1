package texture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // these imports register their formats with image.Decode
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp"

	"cellblock/level/source"
)

// maxSide is the greatest width or height, in pixels, of an image that is read.
const maxSide = 4096

// Load reads a PNG, JPEG, GIF, BMP or XPM file, telling which by its content.
// Its error is a *source.Error.
func Load(path string) (*Texture, error) {
	data, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	picture, err := decode(path, data)
	if err != nil {
		return nil, err
	}
	return New(picture), nil
}

func decode(path string, data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return decodeXPM(source.Decode(path, data))
	}
	if err == nil {
		err = checkSize(config.Width, config.Height)
	}
	var picture image.Image
	if err == nil {
		picture, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, &source.Error{File: path, Cause: err.Error()}
	}
	return picture, nil
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return errors.New("the image is empty")
	}
	if width > maxSide || height > maxSide {
		return fmt.Errorf("the image is %dx%d, beyond the limit of %d a side", width, height, maxSide)
	}
	return nil
}
