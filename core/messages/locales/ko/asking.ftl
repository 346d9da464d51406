### Parquet, 읽지 않는 형식, 긴 출력.

parquet-damaged = 파일이 손상되어 내용이 서로 맞지 않습니다
    .hint = 다시 복사하거나 내려받거나 저장하세요.
parquet-encrypted = 암호화된 Parquet 파일입니다
    .hint = 암호화하지 않은 사본을 저장하세요.
parquet-codec = 이 Parquet 파일의 압축 방식({ $codec })은 읽지 않습니다
    .hint = snappy, gzip, zstd 중 하나로 저장하세요. pandas에서는: pd.read_parquet("in.parquet").to_parquet("out.parquet")
parquet-not-loaded = Parquet 파일을 읽는 프로그램을 불러오지 못했습니다
    .hint = 이 프로그램은 처음 필요할 때 내려받습니다. 네트워크에 연결한 뒤 파일을 다시 넣으세요.
summary-only = 요약 파일입니다. 전체 점수만 있고 사례별 점수가 없습니다
    .hint = 구간을 구하려면 사례마다 행이 있어야 합니다. 이 요약의 바탕이 된 사례별 결과 파일을 넣으세요. 흔히 samples, predictions, details라는 이름입니다. 각 행이 사례라면 어느 열이 사례 ID인지 지정하세요.
    .command = --case COLUMN
format-not-read = 읽지 않는 형식입니다: { $format ->
        [arrow] Arrow 또는 Feather 파일
        [avro] Avro 파일
        [bzip2] bzip2 파일
        [document] Word 문서
        [duckdb] DuckDB 데이터베이스
        [gzip] gzip 파일
        [hdf5] HDF5 파일
        [image] 이미지
        [lfs] Git LFS 포인터
        [numpy] NumPy 파일
        [ods] OpenDocument 파일
        [packed] tar, 7z 또는 RAR 압축 파일
        [pdf] PDF
        [pickle] Python pickle
        [r] R 데이터 파일
        [sas] SAS 데이터 파일
        [spreadsheet] Numbers 또는 xlsb 스프레드시트
        [spss] SPSS 파일
        [sqlite] SQLite 데이터베이스
        [stata] Stata 파일
        [xz] xz 파일
        [zstd] zstd 파일
       *[yaml] YAML
    }
    .hint = { $format ->
        [arrow] Parquet으로 저장하세요. pandas에서는: pd.read_feather("FILE").to_parquet("results.parquet"). Hugging Face 데이터셋은: dataset.to_parquet("results.parquet")
        [avro] Parquet으로 저장하세요. polars에서는: pl.read_avro("FILE").write_parquet("results.parquet")
        [bzip2] 압축을 풀고 그 안의 파일을 넣으세요: bunzip2 -k FILE
        [duckdb] 표를 CSV로 내보내세요: duckdb FILE "COPY TABLE_NAME TO 'results.csv'"
        [gzip] 압축을 풀고 그 안의 파일을 넣으세요: gunzip -k FILE
        [hdf5] 표를 CSV로 저장하세요. pandas에서는: pd.read_hdf("FILE").to_csv("results.csv")
        [lfs] 실제 파일을 가리키기만 하는 파일입니다. git lfs pull로 받거나 저장소 페이지에서 내려받으세요.
        [numpy] 조건마다 열을 하나씩 두어 점수를 CSV로 저장하세요. pandas에서는: pd.DataFrame({ "{" }"old": a, "new": b{ "}" }).to_csv("results.csv", index_label="case")
        [ods] 스프레드시트를 xlsx나 “CSV UTF-8” 형식으로 저장하세요.
        [spreadsheet] xlsx나 “CSV UTF-8” 형식으로 저장하거나 내보내세요.
        [packed] 압축을 풀고 그 안의 파일을 넣으세요.
        [pickle] pickle은 열 때 코드가 실행됩니다. 믿을 수 있는 파일이라면 CSV로 저장하세요. pandas에서는: pd.read_pickle("FILE").to_csv("results.csv")
        [r] 데이터 프레임을 CSV로 저장하세요. R에서 readRDS()나 load()를 실행한 뒤: write.csv(frame, "results.csv", row.names = FALSE)
        [sas] CSV로 저장하세요. pandas에서는: pd.read_sas("FILE", encoding="infer").to_csv("results.csv", index=False)
        [spss] CSV로 저장하세요. SPSS에서는: 파일, 내보내기, CSV 데이터.
        [sqlite] 표를 CSV로 내보내세요: sqlite3 -header -csv FILE "SELECT * FROM TABLE_NAME" > results.csv
        [stata] CSV로 저장하세요. Stata에서는: export delimited results.csv
        [xz] 압축을 풀고 그 안의 파일을 넣으세요: unxz -k FILE
        [zstd] 압축을 풀고 그 안의 파일을 넣으세요: unzstd FILE
        [yaml] 도구에서 JSON으로 저장하거나 변환하세요. Python에서는: json.dump(yaml.safe_load(open("FILE")), open("results.json", "w"))
       *[other] 사례마다 행이 있는 표를 CSV, xlsx, Parquet, JSON 중 하나로 넣으세요.
    }

cli-reading-terminal = 터미널에서 읽습니다. 표를 붙여 넣고 Ctrl+D(Windows에서는 Ctrl+Z와 Enter)로 끝내세요
cli-more = … 외 { $count }개. 모두 보려면 --all을 추가하세요.
cli-table-left-out = “{ $title }” 표는 너무 넓어 생략했습니다. 보려면 --all을 추가하세요.

table-all-rows = { $count }개 행 모두 보기
import-all-columns = { $count }개 열 모두 보기
