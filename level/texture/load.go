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

// Limits, in pixels.
const (
	maxSide   = 8192                  // of an image
	maxPixels = 2 * maxSide * maxSide // of all the images that one Loader reads
)

var errPixels = fmt.Errorf("the images have more than the limit of %d million pixels in all", maxPixels/1_000_000)

// A Loader reads the images that one file names, within a limit on their pixels together, since a
// small file can unpack to a vast image. The zero value is ready.
type Loader struct{ pixels int }

// Load reads a PNG, JPEG, GIF, BMP or XPM file, telling which by its content. Its error is a
// *source.Error, unless the image is one too many.
func (l *Loader) Load(root source.Root, path string) (*Texture, error) {
	data, err := root.Read(path)
	if err != nil {
		return nil, err
	}
	picture, err := l.decode(path, data)
	if err != nil {
		return nil, err
	}
	return New(picture), nil
}

func (l *Loader) decode(path string, data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		picture, err := decodeXPM(source.Decode(path, data)) // it has no more pixels than bytes
		if err != nil {
			return nil, err
		}
		return picture, l.spend(picture.Bounds().Dx() * picture.Bounds().Dy())
	}
	if err == nil {
		err = checkSize(config.Width, config.Height)
	}
	if err == nil && l.spend(config.Width*config.Height) != nil {
		return nil, errPixels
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

func (l *Loader) spend(pixels int) error {
	if l.pixels+pixels > maxPixels {
		return errPixels
	}
	l.pixels += pixels
	return nil
}
