### Parquet, formats that are not read, and long output.

parquet-damaged = the file is damaged: its parts do not fit together
    .hint = Copy, download or save it again.
parquet-encrypted = this Parquet file is encrypted
    .hint = Save a copy without encryption.
parquet-codec = this Parquet file is compressed with { $codec }, which is not read
    .hint = Save it with snappy, gzip or zstd. In pandas: pd.read_parquet("in.parquet").to_parquet("out.parquet")
parquet-not-loaded = the reader of Parquet files could not be loaded
    .hint = It is fetched the first time that it is needed. Connect to the network, and give the file again.
summary-only = this is a summary: it has overall scores, and no score for each case
    .hint = An interval needs a row for each case. Give the file of per-case results that the summary was made from, often called samples, predictions or details. If the rows are the cases, say which column has their ids.
    .command = --case COLUMN
format-not-read = this is { $format ->
        [arrow] an Arrow or Feather file
        [avro] an Avro file
        [bzip2] a bzip2 file
        [document] a Word document
        [duckdb] a DuckDB database
        [gzip] a gzip file
        [hdf5] an HDF5 file
        [image] an image
        [lfs] a Git LFS pointer
        [numpy] a NumPy file
        [ods] an OpenDocument file
        [packed] a tar, 7z or RAR archive
        [pdf] a PDF
        [pickle] a Python pickle
        [r] an R data file
        [sas] a SAS data file
        [spreadsheet] a Numbers or xlsb spreadsheet
        [spss] an SPSS file
        [sqlite] an SQLite database
        [stata] a Stata file
        [xz] an xz file
        [zstd] a zstd file
       *[yaml] YAML
    }, which is not read
    .hint = { $format ->
        [arrow] Save it as Parquet. In pandas: pd.read_feather("FILE").to_parquet("results.parquet"). For a Hugging Face dataset: dataset.to_parquet("results.parquet")
        [avro] Save it as Parquet. In polars: pl.read_avro("FILE").write_parquet("results.parquet")
        [bzip2] Unpack it, and give the file in it: bunzip2 -k FILE
        [duckdb] Export the table as CSV: duckdb FILE "COPY TABLE_NAME TO 'results.csv'"
        [gzip] Unpack it, and give the file in it: gunzip -k FILE
        [hdf5] Save the table as CSV. In pandas: pd.read_hdf("FILE").to_csv("results.csv")
        [lfs] It only stands for the real file. Fetch that with git lfs pull, or download it from the repository's page.
        [numpy] Save the scores as CSV, with a column for each condition. In pandas: pd.DataFrame({ "{" }"old": a, "new": b{ "}" }).to_csv("results.csv", index_label="case")
        [ods] Save the spreadsheet as xlsx or “CSV UTF-8”.
        [spreadsheet] Save or export it as xlsx or “CSV UTF-8”.
        [packed] Unpack it, and give the files in it.
        [pickle] Opening a pickle runs code. If you trust this one, save it as CSV. In pandas: pd.read_pickle("FILE").to_csv("results.csv")
        [r] Save the data frame as CSV. In R, after readRDS() or load(): write.csv(frame, "results.csv", row.names = FALSE)
        [sas] Save it as CSV. In pandas: pd.read_sas("FILE", encoding="infer").to_csv("results.csv", index=False)
        [spss] Save it as CSV. In SPSS: File, Export, CSV Data.
        [sqlite] Export the table as CSV: sqlite3 -header -csv FILE "SELECT * FROM TABLE_NAME" > results.csv
        [stata] Save it as CSV. In Stata: export delimited results.csv
        [xz] Unpack it, and give the file in it: unxz -k FILE
        [zstd] Unpack it, and give the file in it: unzstd FILE
        [yaml] Have the tool write JSON, or convert it. In Python: json.dump(yaml.safe_load(open("FILE")), open("results.json", "w"))
       *[other] Give the table itself, with a row for each case, as CSV, xlsx, Parquet or JSON.
    }

cli-reading-terminal = reading from the terminal. Paste the table, and end it with Ctrl+D (on Windows, Ctrl+Z and Enter)
cli-more = … and { $count } more. Add --all to see them.
cli-table-left-out = “{ $title }” is too wide to show here. Add --all to see it.

table-all-rows = Show all { $count } rows
import-all-columns = Show all { $count } columns
