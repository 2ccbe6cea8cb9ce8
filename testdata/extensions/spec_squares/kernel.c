int squares(int a[24], int b[24]) {
  int i = 0, square;
  do {
    square = a[i] * a[i];
    b[i] = square;
    i++;
  } while (square < 900); // speculated, with max_predictions=8
  return i;
}
