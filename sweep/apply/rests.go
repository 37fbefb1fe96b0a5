package apply

// blobsOf lists the blobs from which undo would rebuild the entries.
func blobsOf(entries []entry) []string {
	var blobs []string
	for _, e := range entries {
		if e.Blob != "" {
			blobs = append(blobs, string(e.Blob))
		}
	}
	return blobs
}
